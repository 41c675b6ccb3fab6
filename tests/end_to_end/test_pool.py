"""merge --pool."""

import itertools
from dataclasses import replace

import azul_rules as rules
import journals
import pytest
from harness import Batch, snapshot, stored_run


@pytest.fixture
def runs(unsolved, solved):
    """Three runs with different settings. Each of the first two is ahead on two components."""
    board = solved.board("four")
    rows = board.splitlines()[1:]
    found = []
    for seed, indexes in ((2, (0, 1)), (3, (2, 3))):
        cells = set().union(*(rules.components(board)[index] for index in indexes))
        part = Batch(unsolved.inputs.with_name(f"in{seed}"), unsolved.beside(f"out{seed}").outputs)
        lines = [
            "".join("X" if (r, c) in cells else "." for c in range(1, len(row) + 1))
            for r, row in enumerate(rows, 1)
        ]
        part.put("azul/part.in", "\n".join([board.splitlines()[0], *lines]))
        part.run("azul", "--seed", seed)
        found.append(part)
    return [*found, solved.beside("opened")]


def test_the_best_order_and_bound_of_each_component(runs, unsolved):
    before = [snapshot(run.outputs) for run in runs]
    unsolved.pool(*runs)
    for field in ("score", "bound", "proved"):
        assert unsolved.entry("four")[field] == sum(run.entry("part")[field] for run in runs[:2])
    assert unsolved.jobs_run() == 0 and unsolved.summary()["left"] == []
    assert [snapshot(run.outputs) for run in runs] == before
    unsolved.verify()


def test_the_order_of_the_folders_does_not_matter(runs, unsolved, solved):
    results = []
    for number, order in enumerate(itertools.permutations([*runs[:2], solved])):
        at_once, in_turn = unsolved.beside(f"at_once{number}"), unsolved.beside(f"in_turn{number}")
        at_once.pool(*order)
        for run in order:
            assert in_turn.pool(run, status=None).returncode in (0, 3)
        results += [at_once.answers(), in_turn.answers()]
    assert results[0] and all(answers == results[0] for answers in results)


def test_pooling_again_changes_nothing(runs, unsolved):
    unsolved.pool(*runs)
    before = unsolved.answers(), unsolved.summary(), journals.read(unsolved.journal())[1]
    unsolved.pool(*runs, unsolved, runs[0])
    assert (unsolved.answers(), unsolved.summary(), journals.read(unsolved.journal())[1]) == before


def test_a_later_run_keeps_what_was_pooled(runs, unsolved):
    unsolved.pool(*runs)
    pooled = unsolved.entry("four")
    unsolved.forget_answers()
    unsolved.run("azul", "--effort", 0, "--seed", 7)
    assert all(unsolved.entry("four")[field] == pooled[field] for field in ("score", "bound"))


def test_a_users_orders_travel_with_the_folder(unsolved, solved):
    given = unsolved.beside("given")
    given.run("azul", "--effort", 0, "--start-from", solved.outputs / "azul/four.out")
    unsolved.pool(given)
    assert unsolved.entry("four")["score"] == solved.entry("four")["score"]


def test_another_release_gives_orders_but_no_bounds(unsolved, solved, tmp_path):
    older = solved.copy(tmp_path / "older")
    header, records = journals.read(older.journal())
    header = header.replace(records[0].revision, "0" * 16)
    records = [replace(record, revision="0" * 16) for record in records]
    older.journal().write_bytes(journals.member(header, records))
    unsolved.pool(older)
    entry = unsolved.entry("four")
    assert solved.entry("four")["score"] == entry["score"] < entry["bound"]
    unsolved.verify()


def test_a_folder_of_release_1_0(tmp_path):
    stored = stored_run("state-1-rounds")
    batch = Batch(stored.inputs, tmp_path)
    batch.pool(stored)
    for entry in stored.summary()["azul"]:
        assert batch.entry(entry["name"])["score"] >= entry["score"]
    assert batch.summary()["sokoban"]["moves"] >= stored.summary()["sokoban"]["moves"]
    batch.verify()


def test_the_best_grid_of_two_seeds(opening, tmp_path):
    other = Batch(opening.inputs, tmp_path / "other")
    other.run("sokoban", "--effort", 0, "--seed", 2)
    first, second = other.beside("first"), other.beside("second")
    first.pool(opening, other)
    second.pool(other, opening)
    assert first.answers() == second.answers()
    moves = [run.summary()["sokoban"]["moves"] for run in (opening, other, first)]
    assert moves[2] == max(moves[:2])

    first.pool(opening, other)
    assert first.summary() == second.summary()
    for seed in (1, 2):
        assert "warning" not in first.run("sokoban", "--effort", 0, "--seed", seed).stderr


def test_a_folder_that_is_no_run_is_a_mistake(unsolved, solved):
    absent = unsolved.beside("absent")
    for folders in ([absent], [solved, absent]):
        assert str(absent.outputs) in unsolved.pool(*folders, status=1).stderr
