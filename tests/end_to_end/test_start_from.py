"""run --start-from."""

import gzip
import re

import azul_rules as rules
import journals
import pytest
from harness import NO_TIME, SOURCE, snapshot, write_zip

OPENING = ("azul", "--effort", 0)
RECORD = SOURCE / "inputs/sokoban/record.txt"


@pytest.fixture
def mine(tmp_path):
    """A folder for the user's answers."""
    folder = tmp_path / "mine"
    folder.mkdir()
    return folder


@pytest.fixture
def halves(solved):
    """Two orders, each the best on two components and poor on the others."""
    return [rules.spoil(solved.board("four"), solved.order("four"), s) for s in ({0, 1}, {2, 3})]


def assert_has_the_best(batch, solved):
    best = rules.scores(solved.board("four"), solved.order("four"))
    assert rules.scores(batch.board("four"), batch.order("four")) == best
    assert batch.entry("four")["score"] == sum(best)


def line_about(name, result):
    (line,) = [x for x in (result.stderr + result.stdout).splitlines() if name in x]
    return line.split(name)[1]


@pytest.mark.parametrize("form", ["files", "folder", "zip"])
def test_the_best_of_each_component_is_taken(form, halves, mine, unsolved, solved):
    files = {"first try.txt": halves[0], "02": halves[1]}
    if form == "zip":
        paths = [write_zip(mine / "tries.zip", {f"out/{k}": v for k, v in files.items()})]
    else:
        for name, text in files.items():
            (mine / name).write_text(text)
        paths = [mine] if form == "folder" else [mine / name for name in files]
    before = snapshot(mine)
    unsolved.run(*OPENING, *(word for path in paths for word in ("--start-from", path)))
    assert_has_the_best(unsolved, solved)
    assert snapshot(mine) == before
    unsolved.verify()


def test_the_orders_stay_known_without_the_files(mine, unsolved, solved):
    (mine / "a.out").write_text(solved.order("four"))
    unsolved.run("azul", *NO_TIME, "--start-from", mine)
    assert_has_the_best(unsolved, solved)
    (mine / "a.out").unlink()
    unsolved.forget_answers()
    unsolved.run(*OPENING, "--seed", 5)
    assert_has_the_best(unsolved, solved)


def test_each_file_is_told_what_it_gained(mine, unsolved, solved):
    unsolved.run(*OPENING)
    gain = solved.entry("four")["score"] - unsolved.entry("four")["score"]
    (mine / "good.out").write_text(solved.order("four"))
    (mine / "poor.out").write_text(rules.row_major(solved.board("four")))
    result = unsolved.run(*OPENING, "--start-from", mine)
    assert "four" in line_about("good.out", result)
    assert re.search(rf"\b{gain:,}\b", line_about("good.out", result))
    assert re.search(r"\bno(thing)?\b", line_about("poor.out", result))


def test_giving_the_same_file_again_changes_nothing(unsolved, solved):
    words = (*OPENING, "--start-from", solved.outputs / "azul/four.out")
    unsolved.run(*words)
    answers, records = unsolved.answers(), journals.read(unsolved.journal())[1]
    unsolved.run(*words)
    assert unsolved.answers() == answers and journals.read(unsolved.journal())[1] == records


def test_an_order_finds_its_board_by_content(mine, unsolved, solved):
    rows = solved.board("four").splitlines()
    unsolved.put("azul/flipped.in", "\n".join([rows[0], *rows[:0:-1]]))
    unsolved.put("azul/twin.in", rules.with_target(solved.board("four"), 1, 2))
    (mine / "flipped.out").write_text(solved.order("four"))
    unsolved.run(*OPENING, "--start-from", mine)
    assert_has_the_best(unsolved, solved)
    assert unsolved.entry("twin")["score"] == solved.entry("four")["score"]
    unsolved.verify()


def test_an_order_as_people_save_it(mine, unsolved, solved):
    text = "My best\n\n" + solved.order("four").replace(" ", ",\t").replace("\n", " \r\n")
    (mine / "best.gz").write_bytes(gzip.compress(text.encode("utf-16")))
    unsolved.run(*OPENING, "--start-from", mine / "best.gz")
    assert_has_the_best(unsolved, solved)


def test_bad_files_are_named_and_the_rest_goes_on(mine, unsolved, solved):
    lines = solved.order("four").splitlines(keepends=True)
    bad = {
        "short.out": "".join(lines[:-1]),
        "twice.out": "".join(lines[:-1] + lines[:1]),
        "foreign.out": "1 1\n1 2\n",
        "garbled.out": "".join(lines[:7]) + "3 x\n" + "".join(lines[8:]),
        "huge.out": "1 99999999999999999999\n",
        "binary.out": "\0\1\2\3",
        "cut.zip": "PK\3\4 and no more",
    }
    for name, text in {**bad, "good.out": "".join(lines)}.items():
        (mine / name).write_text(text)
    paths = [mine / name for name in [*bad, "absent.out", "good.out"]]
    words = [word for path in paths for word in ("--start-from", path)]
    complaints = unsolved.run(*OPENING, *words, status=1).stderr
    assert all(name in complaints for name in [*bad, "absent.out", "garbled.out:8:"])
    assert_has_the_best(unsolved, solved)


def test_a_folder_without_answers_is_a_mistake(mine, unsolved):
    assert str(mine) in unsolved.run(*OPENING, "--start-from", mine, status=1).stderr


@pytest.mark.parametrize("path", [".", "azul", "azul/submission.zip"])
def test_another_runs_outputs(path, unsolved, solved):
    unsolved.run(*OPENING, "--start-from", solved.outputs / path)
    assert_has_the_best(unsolved, solved)


def test_orders_and_grids_in_one_folder(mine, opening, solved, tmp_path):
    batch = opening.copy(tmp_path)
    batch.put("azul/four.in", solved.board("four"))
    (mine / "a.txt").write_text(solved.order("four"))
    (mine / "b.txt").write_text(RECORD.read_text())
    batch.run("--effort", 0, "--start-from", mine)
    assert_has_the_best(batch, solved)
    moves = batch.summary()["sokoban"]["moves"]
    assert moves > opening.summary()["sokoban"]["moves"]
    batch.verify()

    batch.forget_answers()
    batch.run("--effort", 0)
    assert batch.summary()["sokoban"]["moves"] == moves


def test_an_unsolvable_grid_is_named(mine, opening, tmp_path):
    batch = opening.copy(tmp_path)
    (mine / "stuck.txt").write_text("2 6\nBBP.SS\nBB..SS\n")
    assert "stuck.txt" in batch.run("--effort", 0, "--start-from", mine, status=1).stderr
    assert batch.answers() == opening.answers()


def test_shards_that_are_given_the_same_orders_merge_to_the_same_bytes(halves, mine, unsolved):
    (mine / "a.out").write_text(halves[0])
    shards = [unsolved.beside(f"shard{index}") for index in (1, 2)]
    for index, shard in enumerate(shards, 1):
        shard.run("azul", "--start-from", mine, "--shard", f"{index}/2")
    unsolved.merge(*shards)
    whole = unsolved.beside("whole")
    whole.run("azul", "--start-from", mine)
    assert unsolved.answers() == whole.answers()
