"""Every output is written through one door, which loses no file of a user's."""

import shutil

import azul_rules as rules
import pytest
from harness import board, gridmill, snapshot

MINE = b'{"left": [], "errors": [], "mine": true}\n'


@pytest.mark.parametrize("after_a_run", [False, True])
def test_a_users_file_in_the_place_of_any_output_is_kept(after_a_run, batch, reference):
    if after_a_run:
        batch.run_quick()
    names = [name for name in snapshot(reference.outputs) if not name.startswith("state/")]
    assert {"summary.json", "pictures/azul/dense.png", "azul/submission.zip"} <= set(names)
    for name in names:
        (batch.outputs / name).parent.mkdir(parents=True, exist_ok=True)
        (batch.outputs / name).write_bytes(MINE)
    batch.run_quick()
    assert snapshot(batch.outputs / "retired") == {name: MINE for name in names}
    assert batch.answers() == reference.answers()


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
@pytest.mark.parametrize(
    "name", ["lock", "status.json", "manifest", "azul.journal.gz", "azul.proofs"]
)
def test_an_input_that_a_state_file_links_to_stays_as_it_is(link, name, batch):
    text = batch.board("dense")
    (batch.outputs / "state").mkdir(parents=True)
    getattr(batch.outputs / "state" / name, link)(batch.inputs / "azul/dense.in")
    assert batch.run("azul", status=None).returncode in (0, 1)
    assert batch.board("dense") == text


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_no_run_goes_on_with_a_lock_that_reading_its_inputs_has_undone(link, batch):
    (batch.outputs / "state").mkdir(parents=True)
    getattr(batch.outputs / "state/lock", link)(batch.inputs / "azul/dense.in")
    assert "state/lock: will not write over it" in batch.run("azul", status=1).stderr
    assert not batch.answers()


@pytest.mark.parametrize("flag", ["--inputs", "--start-from"])
def test_a_run_does_not_read_its_own_lock(flag, finished):
    words = ("run", "azul", "--outputs", finished.outputs, flag, finished.outputs / "state")
    assert "the run's own state" in gridmill(*words, status=1).stderr


def test_generate_keeps_a_board_that_it_replaces(batch):
    mine = batch.board("dense")
    words = ("azul", "generate", "--name", "dense", "--size", 5, "--outputs", batch.inputs / "azul")
    for _ in range(2):
        gridmill(*words)
    assert [path.read_text() for path in batch.inputs.glob("azul/*~")] == [mine]
    batch.run("azul")
    assert list(batch.upload()) == ["blobs.out", "dense.out"]


def test_without_state_an_edited_board_keeps_its_untouched_orders(solved, tmp_path):
    batch = solved.copy(tmp_path)
    old = batch.order("four")
    scores = rules.scores(batch.board("four"), old)
    shutil.rmtree(batch.outputs / "state")
    batch.put("azul/four.in", batch.board("four").replace("X", ".", 1))
    gridmill("run", "azul", "--effort", 0, cwd=tmp_path)
    assert old.encode() in batch.retired()
    assert rules.scores(batch.board("four"), batch.order("four"))[-3:] == scores[-3:]


def test_names_that_differ_in_their_bytes_stay_apart(batch):
    names = ["lat\udce9n", "lat%E9n", "a\u009b\u202eb"]
    for seed, name in enumerate(names):
        batch.put(f"azul/{name}.in", board(1, 6, 0.7, seed))
    batch.run("azul")
    assert len({entry["name"] for entry in batch.summary()["azul"]}) == 5
    result = batch.verify()
    assert "5 valid" in result.stdout and not {"\u009b", "\u202e"} & set(result.stdout)
    assert gridmill("verify", "--json", *batch.folders).stdout.isascii()


def test_kept_is_the_same_when_the_answers_are_written_anew(unsolved, solved):
    unsolved.run("azul", "--effort", 0, "--start-from", solved.outputs)
    whole = unsolved.entry("four")
    unsolved.forget_answers()
    (unsolved.outputs / "summary.json").unlink()
    unsolved.run("azul", "--effort", 0, "--start-from", solved.outputs)
    assert unsolved.entry("four")["kept"] == whole["kept"]


@pytest.mark.parametrize("lost", ["state", "state/azul.journal.gz"])
def test_the_old_orders_come_back_when_an_edit_is_undone(lost, solved, tmp_path):
    batch = solved.copy(tmp_path)
    path = batch.outputs / lost
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    batch.put("azul/four.in", board(1, 6, 0.7))
    batch.run("azul", "--effort", 0)
    assert solved.order("four").encode() in batch.retired()
    batch.put("azul/four.in", solved.board("four"))
    batch.run("azul", "--effort", 0)
    assert batch.entry("four")["score"] == solved.entry("four")["score"]
