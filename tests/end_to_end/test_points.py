"""Targets, points, and what a run says at its end."""

import json
import re

import azul_rules as rules
import pytest
from harness import SOURCE, board, gridmill


@pytest.fixture
def opened(solved):
    return solved.beside("opened").entry("four")


def set_target(batch, target, name="four"):
    batch.put(f"azul/{name}.in", rules.with_target(batch.board("four"), 1, target))


def test_the_table_and_verify_show_the_points(unsolved, opened):
    set_target(unsolved, opened["bound"])
    table = unsolved.run("azul", "--effort", 0).stdout
    points = unsolved.entry("four")["points"]
    assert 0 < points < 10
    for text in (table, unsolved.verify().stdout):
        shown = [float(number) for number in re.findall(r"\d+\.\d+", text)]
        assert "points" in text and any(abs(number - points) < 0.01 for number in shown)


def test_a_target_above_the_bound_gets_a_warning(unsolved, opened):
    set_target(unsolved, opened["bound"])
    set_target(unsolved, opened["bound"] + 1, "beyond")
    messages = unsolved.run("azul", "--effort", 0).stderr.splitlines()
    (warning,) = [line for line in messages if "warning" in line]
    assert "beyond" in warning and "target" in warning.replace(str(unsolved.inputs), "")


def test_a_board_at_its_target_gets_no_more_work(unsolved, opened, solved):
    set_target(unsolved, opened["score"])
    for jobs in (solved.beside("opened").jobs_run(), 0):
        # A second worker would start on round 1 while the first ends the last opening.
        result = unsolved.run("azul", "--stop-at-target", "--time-limit", "1h", "--jobs", 1)
        assert unsolved.jobs_run() == jobs and "time limit" not in result.stderr
        assert unsolved.entry("four")["points"] == 10 and not unsolved.entry("four")["optimal"]
        assert unsolved.summary()["left"] == []
    unsolved.verify()

    unsolved.run("azul")
    assert unsolved.order("four") == solved.order("four")


def test_the_run_ends_as_soon_as_a_search_reaches_the_target(unsolved):
    unsolved.put("azul/four.in", board(1, 70, 0.9))
    opened = unsolved.beside("opened")
    opened.run("azul", "--effort", 0)
    set_target(unsolved, opened.entry("four")["score"] + 1)
    unsolved.run("azul", "--stop-at-target", "--time-limit", "1h")
    assert unsolved.entry("four")["points"] == 10


@pytest.mark.parametrize("has_target", [True, False])
def test_a_shape_goes_on_for_a_board_that_still_needs_it(has_target, unsolved, opened, solved):
    set_target(unsolved, solved.entry("four")["score"] if has_target else 0, "needy")
    set_target(unsolved, opened["score"])
    unsolved.run("azul", "--stop-at-target")
    assert unsolved.entry("needy")["score"] == solved.entry("four")["score"]


def test_given_orders_count_towards_the_target(unsolved, solved):
    set_target(unsolved, solved.entry("four")["score"])
    unsolved.run("azul", "--stop-at-target", "--start-from", solved.outputs / "azul/four.out")
    assert unsolved.entry("four")["points"] == 10
    assert unsolved.jobs_run() <= solved.beside("opened").jobs_run()


@pytest.mark.parametrize("has_grid", [True, False])
def test_sokoban_stops_at_full_marks(has_grid, batch):
    if has_grid:
        batch.put("sokoban/record.txt", (SOURCE / "inputs/sokoban/record.txt").read_text())
    batch.run("sokoban", "--stop-at-target", "--time-limit", "1h")
    assert batch.summary()["sokoban"]["points"] == 100
    assert batch.summary()["sokoban"]["rounds"] == 0
    batch.verify()


@pytest.mark.parametrize("is_bad", [False, True])
def test_json_prints_the_summary_and_nothing_else(is_bad, batch):
    if is_bad:
        batch.put("azul/bad.in", "nonsense")
    result = batch.run_quick("--json", "--seed", 5, "--effort", 0, status=int(is_bad))
    assert json.loads(result.stdout) == batch.summary()
    assert re.search(r'"seed": ?5', result.stdout) and re.search(r'"effort": ?0', result.stdout)


def test_the_closing_table_fits_80_columns_and_ends_with_the_next_step(opening, tmp_path):
    batch = opening.copy(tmp_path)
    giant = rules.with_target(board(1, 200, 1), 10_000_000, 11_000_000)
    batch.put("azul/a_name_as_long_as_people_really_make_them_2026_final.in", giant)
    lines = gridmill("run", "--effort", 0, cwd=tmp_path).stdout.splitlines()
    assert max(map(len, lines)) <= 80
    ending = "\n".join(lines[-6:])
    assert "outputs/azul/submission.zip" in ending and "outputs/sokoban/submission.zip" in ending
    assert "--time-limit" in ending or "--effort" in ending
