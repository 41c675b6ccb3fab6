"""The Sokoban stage and its submission."""

import collections
import json
import re
import subprocess
import zipfile

import journals
import pytest
from harness import SOURCE, gridmill, wait_until

RECORD = SOURCE / "inputs/sokoban/record.txt"


def plain_count(text):
    """Breadth-first search over (box, player), straight from the statement."""
    rows = text.splitlines()[1:]
    width = len(rows[0]) + 2
    cells = "#" * width + "".join(f"#{row}#" for row in rows) + "#" * width
    square = (0, 1, width, width + 1)
    start, goal = (cells.index("B"), cells.index("P")), cells.index("S")
    moves, queue = {start: 0}, collections.deque([start])
    while queue:
        state = box, player = queue.popleft()
        if box == goal:
            return moves[state]
        for step in (-1, 1, -width, width):
            there = player + step
            if there - box not in square:
                after = (box, there) if cells[there] != "#" else state
            elif all(cells[box + step + part] != "#" for part in square):
                after = (box + step, there)
            else:
                continue
            if after not in moves:
                moves[after] = moves[state] + 1
                queue.append(after)
    return None


def test_the_submission_builds_and_prints_the_counted_grid(opening, tmp_path):
    with zipfile.ZipFile(opening.outputs / "sokoban/submission.zip") as archive:
        archive.extractall(tmp_path)
    manifest = json.loads((tmp_path / "agentics.solution.json").read_text())
    commands = manifest.pop("commands")
    assert manifest == {"protocol": "zip_project", "protocol_version": 1}
    subprocess.run(["sh", commands["build"]], cwd=tmp_path, check=True)
    printed = subprocess.check_output(["sh", commands["run"]], cwd=tmp_path).decode()

    assert printed.encode() == opening.answers()["sokoban/best.txt"]
    rows, columns = map(int, printed.split()[:2])
    assert re.fullmatch(rf"{rows} {columns}\n([.#PBS]{{{columns}}}\n){{{rows}}}", printed)
    moves = opening.summary()["sokoban"]["moves"]
    assert rows + columns <= 100 and plain_count(printed) == moves
    assert len((opening.outputs / "sokoban/solution.txt").read_text().strip()) == moves


def test_workers_do_not_change_the_grid(batch, opening):
    batch.run("--effort", 0, "--jobs", 7)
    assert batch.answers() == opening.answers()


def test_a_users_grid_joins_unless_from_nothing_and_then_stays(opening, tmp_path):
    batch = opening.copy(tmp_path)
    batch.put("sokoban/mine.txt", RECORD.read_text().replace("\n", "\r\n"))
    batch.run("sokoban", "--effort", 0, "--from-nothing")
    assert batch.answers() == opening.answers()

    record = int(gridmill("sokoban", "solve", RECORD).stdout.split()[0])
    batch.run("sokoban", "--effort", 0)
    best = batch.summary()["sokoban"]
    assert best["moves"] >= record and best["origin"] == "input mine"

    result = batch.run("sokoban", "--effort", 0, "--from-nothing")
    kept = batch.summary()["sokoban"]
    assert "best.txt stays" in result.stderr
    assert kept["kept"] and kept["moves"] == best["moves"]
    batch.verify()


def test_bad_starting_grids_fail_alone(opening, tmp_path):
    batch = opening.copy(tmp_path)
    batch.put("sokoban/stuck.txt", "2 6\nBBP.SS\nBB..SS\n")
    batch.put("sokoban/boxless.txt", "2 6\n..P.SS\n....SS\n")
    complaints = batch.run("sokoban", "--effort", 0, status=1).stderr
    assert "stuck.txt" in complaints and "boxless.txt" in complaints
    assert batch.answers() == opening.answers()


def rounds_searched(batch):
    """For each population, the last round in which it had a job."""
    records = sorted(journals.read(batch.journal("sokoban"))[1], key=lambda record: record.round)
    return {record.subject: record.round for record in records}


@pytest.mark.parametrize("words", ["sokoban", "azul sokoban --effort 5"])
def test_full_marks_leave_only_the_opening_and_a_polish(words, batch):
    (batch.inputs / "sokoban/small.txt").unlink()
    batch.put("sokoban/record.txt", RECORD.read_text())
    batch.skip_sokoban_opening().run(*words.split())
    assert batch.summary()["sokoban"]["moves"] >= plain_count(RECORD.read_text())
    assert batch.summary()["left"] == [] and batch.status()["stages"]["sokoban"]["left"] == 0
    rounds = list(rounds_searched(batch).values())
    assert len(rounds) > 1 and rounds.count(1) == sum(rounds) == 1
    batch.run("sokoban")
    assert batch.jobs_run("sokoban") == 0


@pytest.mark.parametrize("words", ["--from-nothing", "--effort 2", "--effort 1 --time-limit 1h"])
def test_but_whoever_asks_for_more_gets_a_search_from_nothing(words, opening, tmp_path):
    def has_gone_on():
        assert run.poll() is None
        return sum(last > 0 for last in rounds_searched(batch).values()) > 1

    batch = opening.copy(tmp_path)
    (batch.inputs / "sokoban/small.txt").unlink()
    batch.put("sokoban/record.txt", RECORD.read_text())
    with batch.live("sokoban", "--jobs", 2, *words.split()) as run:
        wait_until(has_gone_on)
