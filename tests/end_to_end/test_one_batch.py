"""A folder holds one batch, and knows which: a forgotten flag cannot change the upload."""

import json
import shutil

import pytest
from harness import Batch, board, gridmill, snapshot, write_zip

PATTERN = "output_{number}.txt"
NAMES = ["output_1.txt", "output_2.txt"]


@pytest.fixture
def contest(batch, tmp_path):
    """A run on a zip, in a folder that also has other boards in ./inputs."""
    boards = {f"tests/case{n}.in": board(2, 9, "0.6,0.8", seed=n) for n in (1, 2)}
    write_zip(tmp_path / "tests.zip", boards)
    gridmill("run", "azul", "--inputs", "tests.zip", "--answer-name", PATTERN, cwd=tmp_path)
    return Batch(tmp_path / "tests.zip", tmp_path / "outputs")


@pytest.mark.parametrize(
    "command",
    ["run", "run azul", f"run azul --answer-name {PATTERN}", "certify", "merge --pool second"],
)
def test_a_command_without_the_flags_keeps_the_upload(command, contest, tmp_path):
    contest.beside("second").run("azul", "--seed", 2)
    upload = contest.upload()
    assert list(upload) == NAMES
    if command == "run":
        contest.skip_sokoban_opening()
    gridmill(*command.split(), *["--effort", 0] * (command == "run"), cwd=tmp_path)
    assert contest.upload() == upload and not contest.retired()
    assert "case1.out" in gridmill("verify", "azul", cwd=tmp_path).stdout


def test_the_inputs_are_found_and_named_from_any_folder(contest, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    for command in ("run azul", "status"):
        result = gridmill(*command.split(), "--outputs", "../outputs", cwd=elsewhere)
        assert f"Inputs: {contest.inputs}\n" in result.stdout
    assert contest.summary()["inputs"] == {"azul": str(contest.inputs)}
    assert str(contest.inputs) in (contest.outputs / "report.html").read_text()
    report = gridmill(
        "azul", "inspect", "case2", "--json", "--outputs", "../outputs", cwd=elsewhere
    )
    assert json.loads(report.stdout)["score"] == contest.entry("case2")["score"]
    assert (
        "no input of that name" in gridmill("azul", "inspect", "x", cwd=tmp_path, status=1).stderr
    )


@pytest.mark.parametrize("command", ["run", "run azul --fresh", "certify", "verify"])
def test_inputs_that_are_gone_are_named_and_nothing_changes(command, contest, tmp_path):
    moved = contest.inputs.rename(tmp_path / "moved.zip")
    before = snapshot(contest.outputs)
    assert str(contest.inputs) in gridmill(*command.split(), cwd=tmp_path, status=1).stderr
    assert snapshot(contest.outputs) == before
    gridmill("run", "azul", "--inputs", moved, cwd=tmp_path)
    gridmill("verify", cwd=tmp_path)
    assert list(contest.upload()) == NAMES


def test_each_stage_has_its_own_inputs(contest, batch, tmp_path):
    shutil.move(batch.inputs / "checkers", tmp_path / "games")
    gridmill("run", "checkers", "--inputs", "games", cwd=tmp_path)
    assert "3 valid" in gridmill("verify", cwd=tmp_path).stdout


def test_a_folder_that_never_had_the_flag_follows_its_checkout(batch, tmp_path):
    gridmill("run", "azul", cwd=tmp_path)
    moved = batch.copy(tmp_path / "moved")
    shutil.rmtree(batch.inputs)
    gridmill("run", "azul", cwd=tmp_path / "moved")
    assert moved.upload() == batch.upload() and moved.jobs_run() == 0


def test_certify_refuses_inputs_that_do_not_fit_the_answers(contest, batch, tmp_path):
    before = snapshot(contest.outputs)
    result = gridmill("certify", "--inputs", batch.inputs, cwd=tmp_path, status=1)
    assert "do not fit" in result.stderr and snapshot(contest.outputs) == before


def test_no_run_takes_a_decision_from_the_summary(contest, tmp_path):
    summary = contest.summary()
    forged = {**summary, "answer_name": "x{number}", "inputs": {"azul": "inputs"}, "azul": []}
    (contest.outputs / "summary.json").write_text(json.dumps(forged))
    gridmill("run", "azul", cwd=tmp_path)
    assert contest.summary() == summary and list(contest.upload()) == NAMES


@pytest.mark.parametrize("shared", [None, "case1.in", "other.in"])
def test_without_its_state_a_folder_still_refuses_other_boards(shared, contest, batch, tmp_path):
    if shared:
        batch.put(f"azul/{shared}", board(2, 9, "0.6,0.8"))
    shutil.rmtree(contest.outputs / "state")
    (contest.outputs / "azul/submission.zip").unlink()
    before = snapshot(contest.outputs)
    assert "give --inputs once" in gridmill("run", "azul", cwd=tmp_path, status=1).stderr
    assert snapshot(contest.outputs) == before


def test_another_working_folder_cannot_shrink_the_batch(batch, tmp_path):
    gridmill("run", "azul", "checkers", cwd=tmp_path)
    other = Batch(tmp_path / "other/inputs", batch.outputs)
    other.put("azul/dense.in", batch.board("dense"))
    other.put("checkers/second.in", (batch.inputs / "checkers/game.in").read_text())
    for stage in ("azul", "checkers"):
        gridmill("run", stage, "--outputs", batch.outputs, cwd=tmp_path / "other", status=1)
    assert not (batch.outputs / "retired").exists()


def test_a_new_folder_takes_the_batch_of_what_is_merged_into_it(contest, tmp_path):
    gridmill("merge", contest.outputs, "--outputs", "merged", cwd=tmp_path)
    assert contest.beside("merged").upload() == contest.upload()
    contest.inputs.unlink()
    gridmill("merge", contest.outputs, "--outputs", "late", cwd=tmp_path, status=1)
    assert not (tmp_path / "late").exists()


def test_inputs_that_have_moved_need_the_flag_once_for_all_stages(batch, tmp_path):
    shutil.rmtree(batch.inputs / "checkers")
    batch.skip_sokoban_opening().run("--effort", 0)
    moved = batch.inputs.rename(tmp_path / "moved")
    gridmill("run", "--effort", 0, "--inputs", moved, cwd=tmp_path)
    gridmill("run", "--effort", 0, cwd=tmp_path)


def test_a_stages_folder_that_is_gone_is_not_replaced_by_its_neighbours(batch, tmp_path):
    batch.run("azul")
    (batch.inputs / "azul").rename(batch.inputs / "practice")
    before = snapshot(batch.outputs)
    for words in (["azul"], []):
        assert "gone" in gridmill("run", *words, cwd=tmp_path, status=1).stderr
    assert snapshot(batch.outputs) == before


def test_a_refused_certify_leaves_the_batch_as_it_was(finished, tmp_path):
    finished.run("azul")
    more = Batch(shutil.copytree(finished.inputs, tmp_path / "more"), finished.outputs)
    more.put("azul/new.in", board(1, 6, 0.7))
    gridmill("certify", *more.folders, status=1)
    gridmill("verify", "azul", "--outputs", finished.outputs)


def test_certify_does_not_take_over_inputs_that_it_cannot_read(finished, tmp_path):
    finished.run("azul")
    copy = Batch(shutil.copytree(finished.inputs, tmp_path / "copy"), finished.outputs)
    copy.put("azul/dense.in", "junk")
    before = snapshot(finished.outputs)
    gridmill("certify", *copy.folders, status=1)
    assert snapshot(finished.outputs) == before


def project(folder, seeds):
    """A working folder with a board for each name and seed."""
    batch = Batch(folder / "inputs", folder / "outputs")
    for name, seed in seeds.items():
        batch.put(f"azul/{name}.in", board(2, 9, "0.6,0.8", seed))
    return batch


def assert_refused(folder):
    before = snapshot(folder / "outputs")
    complaint = gridmill("run", "azul", cwd=folder, status=1).stderr
    assert "give --inputs once" in complaint and "--answer-name" in complaint
    assert snapshot(folder / "outputs") == before


@pytest.mark.parametrize("others", [{"c": 3, "d": 4}, {"a": 3, "b": 4}, {"a": 1, "b": 4}])
def test_a_moved_folder_does_not_take_the_boards_beside_it(others, tmp_path):
    first, second = project(tmp_path / "1", {"a": 1, "b": 2}), project(tmp_path / "2", others)
    gridmill("run", "azul", cwd=tmp_path / "1")
    first.outputs.rename(second.outputs)
    assert_refused(tmp_path / "2")


def test_but_a_moved_checkout_may_lose_a_board(tmp_path):
    batch = project(tmp_path / "1", {"a": 1, "b": 2})
    gridmill("run", "azul", cwd=tmp_path / "1")
    moved = batch.copy(tmp_path / "2")
    (moved.inputs / "azul/b.in").unlink()
    gridmill("run", "azul", cwd=tmp_path / "2")
    assert list(moved.upload()) == ["a.out"]


@pytest.mark.parametrize("lost", ["state/manifest", "state/manifest report.html summary.json"])
def test_one_other_board_of_the_same_name_is_no_edit(lost, tmp_path):
    tests = project(tmp_path / "tests", {"a": 1, "b": 2, "c": 3}).inputs
    batch = project(tmp_path, {"a": 1, "b": 2, "c": 4})
    gridmill("run", "azul", "--inputs", tests, cwd=tmp_path)
    for name in lost.split():
        (batch.outputs / name).unlink()
    assert_refused(tmp_path)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_a_merge_takes_the_answer_name_of_any_shard(order, contest, tmp_path):
    contest.beside("1").run("azul", "--shard", "1/2")
    contest.beside("2").run("azul", "--shard", "2/2", "--answer-name", PATTERN)
    gridmill("merge", *order, "--outputs", "merged", cwd=tmp_path)
    assert contest.beside("merged").upload() == contest.upload()


def test_a_merge_takes_the_default_inputs_of_the_shards_working_folder(batch, tmp_path):
    project(tmp_path / "far", {"a": 1, "b": 2})
    for index in (1, 2):
        gridmill("run", "azul", "--shard", f"{index}/2", "--outputs", index, cwd=tmp_path / "far")
    gridmill("merge", "far/1", "far/2", cwd=tmp_path)
    gridmill("run", "azul", cwd=tmp_path)
    assert list(batch.upload()) == ["a.out", "b.out"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_merge_prefers_given_inputs_and_then_its_own_default(order, tmp_path):
    def pooled(name, *folders):
        gridmill("merge", "--pool", *folders[::order], "--outputs", name, cwd=tmp_path)
        return list(batch.beside(name).upload())

    batch = project(tmp_path, {"near1": 1})
    project(tmp_path / "far", {"far1": 2})
    given = project(tmp_path / "given", {"given1": 3})
    gridmill("run", "azul", "--answer-name", PATTERN, cwd=tmp_path)
    gridmill("run", "azul", cwd=tmp_path / "far")
    given.run("azul")
    assert pooled("two", "outputs", "far/outputs") == ["output_1.txt"]
    assert pooled("three", "outputs", "far/outputs", given.outputs) == ["given1.out"]


def test_a_merge_in_a_copied_checkout_takes_that_checkouts_inputs(tmp_path):
    project(tmp_path / "1", {"a": 1})
    gridmill("run", "azul", "--outputs", "shard", cwd=tmp_path / "1")
    shutil.copytree(tmp_path / "1", tmp_path / "2")
    gridmill("merge", "shard", cwd=tmp_path / "2")
    shutil.rmtree(tmp_path / "1")
    gridmill("run", "azul", cwd=tmp_path / "2")


def test_another_working_folder_cannot_add_to_the_batch(tmp_path):
    batch = project(tmp_path / "1", {"a": 1})
    project(tmp_path / "2", {"a": 1, "demo": 2})
    gridmill("run", "azul", cwd=tmp_path / "1")
    gridmill("run", "azul", "--outputs", batch.outputs, cwd=tmp_path / "2", status=1)
    assert list(batch.upload()) == ["a.out"]
