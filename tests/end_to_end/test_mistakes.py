"""A mistake is never passed as success."""

import re

import pytest
from harness import Batch, gridmill, snapshot, write_zip


@pytest.fixture(params=["absent", "no zip"])
def wrong(request, tmp_path):
    path = tmp_path / "nope"
    if request.param == "no zip":
        path.write_text("nonsense\n")
    return path


@pytest.mark.parametrize("stages", ["azul", "checkers", "azul sokoban", ""])
def test_a_run_on_inputs_that_cannot_be_opened(stages, wrong, finished, reference):
    batch = Batch(wrong, finished.outputs)
    assert str(wrong) in batch.run(*stages.split(), "--effort", 0, "--fresh", status=1).stderr
    assert reference.answers().items() <= batch.answers().items()
    assert batch.summary()["azul"] == reference.summary()["azul"]
    assert batch.journal().read_bytes() == reference.journal().read_bytes()


def test_sokoban_alone_only_warns(tmp_path):
    batch = Batch(tmp_path / "nope", tmp_path / "outputs").skip_sokoban_opening()
    (warning,) = batch.run("sokoban", "--effort", 0, "--quiet").stderr.splitlines()
    assert "warning" in warning and str(batch.inputs) in warning
    assert batch.summary()["sokoban"]["moves"] > 0


@pytest.mark.parametrize("command", ["merge", "merge --pool", "verify", "certify"])
def test_the_other_commands(command, wrong, finished, reference):
    others = [reference.outputs] * ("merge" in command)
    before = snapshot(finished.outputs)
    words = [*command.split(), "--inputs", wrong, "--outputs", finished.outputs, *others]
    assert str(wrong) in gridmill(*words, status=1).stderr
    assert snapshot(finished.outputs) == before


@pytest.mark.parametrize("command", ["verify", "certify", "status"])
def test_outputs_that_are_not_there(command, batch):
    folders = batch.folders[2:] if command == "status" else batch.folders
    assert str(batch.outputs) in gridmill(command, *folders, status=1).stderr


@pytest.mark.parametrize("seen", ["azul/boards.rar", "Azul/01.txt", "tests/azul/01.txt"])
def test_a_stage_with_nothing_to_do_says_where_it_looked_and_what_it_saw(seen, tmp_path):
    batch = Batch(tmp_path / "inputs", tmp_path / "outputs")
    batch.put(seen, "no board")
    messages = batch.run("azul", status=None).stderr
    assert str(batch.inputs) in messages
    assert seen.removeprefix("azul/").split("/")[0] in messages.replace(str(tmp_path), "")


def test_so_it_does_for_a_zip(tmp_path):
    batch = Batch(write_zip(tmp_path / "a.zip", {"statement.pdf": "%PDF"}), tmp_path / "outputs")
    messages = batch.run("azul", status=None).stderr
    assert str(batch.inputs) in messages and "statement.pdf" in messages


def test_verify_fails_on_a_summary_that_it_cannot_read(finished):
    (finished.outputs / "summary.json").write_text("{")
    assert "summary.json" in finished.verify(status=1).stderr


def test_verify_says_that_the_upload_is_missing(finished):
    (finished.outputs / "azul/submission.zip").unlink()
    assert re.search(r"warning.*submission\.zip", finished.verify().stderr)


@pytest.mark.parametrize("words", [[], ["--pool"]])
def test_merge_fails_without_inputs_for_the_work(words, reference, tmp_path):
    folders = ("--inputs", tmp_path, "--outputs", tmp_path / "outputs")
    result = gridmill("merge", *words, *folders, reference.outputs, status=1)
    assert "azul: no inputs in" in result.stderr and not (tmp_path / "outputs").exists()
