"""A puzzle that the program has never heard of gets all that the others have."""

import json
import os
import subprocess
from pathlib import Path

import pytest

PROGRAM = Path(os.environ["GRIDMILL"]).with_name("gridmill_toy")
NUMBERS = (27, 1000, 5000, 77777, 999999)


def gridmill(folder, *words, status=0):
    command = [PROGRAM, *map(str, words)]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert result.returncode == status, result.stderr
    return result


def answers(outputs):
    return {path.name: int(path.read_text()) for path in (outputs / "toy").iterdir()}


def jobs_run(outputs):
    return json.loads((outputs / "state/status.json").read_text())["stages"]["toy"]["jobs_run"]


def collatz(start):
    return 0 if start == 1 else 1 + collatz(3 * start + 1 if start % 2 else start // 2)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "inputs/toy").mkdir(parents=True)
    for number in NUMBERS:
        (tmp_path / f"inputs/toy/{number}.in").write_text(f"{number}\n")
    return tmp_path


def test_it_runs_and_is_reported(folder):
    assert "[toy]" in gridmill(folder, "run", "--help").stdout
    assert "Collatz" in gridmill(folder, "run", "toy").stdout
    entries = json.loads((folder / "outputs/summary.json").read_text())["toy"]
    found = answers(folder / "outputs")
    assert [entry["length"] for entry in entries] == [collatz(found[f"{n}.out"]) for n in NUMBERS]
    assert '<section id="toy"' in (folder / "outputs/report.html").read_text()
    assert "Collatz" in gridmill(folder, "status").stdout


def test_it_resumes_to_where_one_run_ends(folder):
    gridmill(folder, "run", "toy", "--effort", 9, "--outputs", "whole", "--jobs", 1)
    jobs = 0
    for effort in (0, 4, 9, 9):
        gridmill(folder, "run", "toy", "--effort", effort)
        jobs += jobs_run(folder / "outputs")
    assert jobs == jobs_run(folder / "whole") > 0
    assert answers(folder / "outputs") == answers(folder / "whole")


def test_its_shards_merge_to_the_same_answers(folder):
    gridmill(folder, "run", "toy", "--outputs", "whole")
    for index in (1, 2):
        gridmill(folder, "run", "toy", "--shard", f"{index}/2", "--outputs", index)
        assert 0 < jobs_run(folder / str(index)) < jobs_run(folder / "whole")
    gridmill(folder, "merge", 1, 2)
    assert answers(folder / "outputs") == answers(folder / "whole")


def test_its_answers_are_verified(folder):
    gridmill(folder, "run", "toy")
    assert "5 valid, 0 not" in gridmill(folder, "verify").stdout
    (folder / "outputs/toy/27.out").write_text("28\n")
    (folder / "outputs/toy/1000.out").write_text("1\n")
    complaints = gridmill(folder, "verify", status=1).stderr
    assert "27.out:1:" in complaints and "summary.json says otherwise" in complaints
