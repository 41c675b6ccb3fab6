"""Whole output folders of earlier releases open with nothing lost.

Each folder-*.tar.gz holds inputs, and all that the release's own build made of them at effort 0.
They are never made again. In 1.1's, the zip has the names `output_{number}.txt`; `case1` and the
open `case2` have certificates, and `case3` is "proved optimal" without one.
"""

import shutil
from pathlib import Path

import pytest
from harness import Batch, gridmill, snapshot


def unpack(release, folder):
    shutil.unpack_archive(Path(__file__).with_name(f"folder-{release}.tar.gz"), folder)
    return Batch(folder / "inputs", folder / "outputs")


@pytest.fixture(params=["1.0", "1.1"])
def old(request, tmp_path):
    return unpack(request.param, tmp_path)


def test_nothing_gets_worse_and_no_file_is_taken_for_a_users(old):
    before = old.summary()
    assert "warning" not in old.run("--effort", 0).stderr + old.run("azul").stderr
    assert not (old.outputs / "retired").exists() and not (old.outputs / "state/stamps").exists()
    for entry in before["azul"]:
        assert old.entry(entry["name"])["score"] >= entry["score"]
        assert old.entry(entry["name"])["bound"] <= entry["bound"]
    assert old.entry("case2")["score"] > before["azul"][1]["score"]
    assert old.summary()["sokoban"]["moves"] >= before["sokoban"]["moves"]
    old.verify()


def test_stages_that_do_not_run_keep_their_figures(old):
    before = old.summary()
    old.run("checkers")
    assert old.summary()["sokoban"]["moves"] == before["sokoban"]["moves"]
    assert [e["score"] for e in old.summary()["azul"]] == [e["score"] for e in before["azul"]]
    old.run("azul", "sokoban", "--effort", 0)
    assert not (old.outputs / "retired").exists()


def test_looking_changes_nothing(old):
    before = snapshot(old.outputs)
    assert "case2" in gridmill("status", "--outputs", old.outputs).stdout
    old.verify(status=1)
    assert snapshot(old.outputs) == before


def test_an_edited_answer_is_still_the_users(old):
    path = old.outputs / "azul/case2.out"
    path.write_text("".join(reversed(path.read_text().splitlines(keepends=True))))
    mine = path.read_bytes()
    old.run("azul")
    assert old.retired() == [mine]


def test_the_names_in_the_zip_are_remembered(tmp_path):
    old = unpack("1.1", tmp_path)
    gridmill("run", "azul", cwd=tmp_path)
    assert list(old.upload()) == ["output_1.txt", "output_2.txt", "output_3.txt"]


def test_only_a_certified_board_counts_as_optimal_until_certify(tmp_path):
    old = unpack("1.1", tmp_path)
    upload = old.upload()
    assert [e["optimal"] for e in old.summary()["azul"]] == [True, False, True]
    assert [e["optimal"] for e in old.status()["summary"]["azul"]] == [True, False, False]
    assert "gridmill certify" in old.verify(status=1).stderr
    gridmill("certify", *old.folders)
    assert [e["optimal"] for e in old.summary()["azul"]] == [True, False, True]
    assert old.upload() == upload
    gridmill("verify", "--bounds", *old.folders)


@pytest.mark.parametrize("command", ["run", "certify"])
def test_other_default_inputs_cannot_take_the_folder_over(command, batch, tmp_path):
    old = unpack("1.1", tmp_path / "elsewhere")
    before = snapshot(old.outputs)
    gridmill(command, "--outputs", old.outputs, cwd=batch.inputs.parent, status=1)
    before.pop("state/lock", None)
    assert snapshot(old.outputs) == before
