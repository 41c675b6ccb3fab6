#!/usr/bin/env python3
"""Times gridmill on Azul boards, one at a time, and a peer program beside it.

gridmill's time is that of a whole run on one worker: reading, solving, journal, checking, writing,
picture, zip and report. The two programs take turns, so a change in the machine's load hits both.

A peer, such as bench/peer/cp_sat.py, prints an order, which gridmill scores. If it adds the lines
'# bound N' and '# seconds S', they are shown, the second in place of its whole CPU time.
"""

import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).resolve().parents[1]
ROW = "{:<18}{:<10}{:>13}{:>13}{:>8}{:>9}"


class Result(NamedTuple):
    score: int
    bound: int  # 0 if there is none
    seconds: float  # of CPU time
    megabytes: float  # at the peak


def measure(command: list[str]) -> tuple[str, float, float]:
    """Returns the output, the CPU seconds and the peak megabytes."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{shlex.join(command)}: status {process.returncode}")
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def run_gridmill(options: argparse.Namespace, board: Path) -> Result:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "azul").mkdir()
        (folder / "azul" / board.name).symlink_to(board.resolve())
        _, seconds, megabytes = measure(
            [options.program, "run", "azul", "--quiet", "--jobs", "1"]
            + ["--inputs", name, "--outputs", f"{name}/outputs"]
            + ["--effort", options.effort, "--seed", options.seed]
        )
        (entry,) = json.loads((folder / "outputs/summary.json").read_text())["azul"]
    return Result(entry["score"], entry["bound"], seconds, megabytes)


def run_peer(options: argparse.Namespace, board: Path) -> Result:
    words = [options.peer] if os.path.isfile(options.peer) else shlex.split(options.peer)
    words += [] if "{}" in words else ["{}"]
    order, seconds, megabytes = measure([str(board) if word == "{}" else word for word in words])
    scoring = [options.program, "azul", "score", str(board)]
    score = int(subprocess.check_output(scoring, input=order, text=True).split()[0])
    notes = dict(re.findall(r"^# (bound|seconds) (.*)", order, re.MULTILINE))
    return Result(
        score, int(notes.get("bound", 0)), float(notes.get("seconds", seconds)), megabytes
    )


def print_row(board: str, solver: str, result: Result) -> None:
    standing = (f"{result.score:,}", f"{result.bound:,}" if result.bound else "")
    cost = (f"{result.seconds:.2f}", f"{result.megabytes:.0f}")
    print(ROW.format(board, solver, *standing, *cost), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", type=Path, help="default: all in inputs/azul")
    parser.add_argument("--program", default=str(SOURCE / "build/release/gridmill"))
    parser.add_argument("--peer", help="a program, or a command in which {} stands for the board")
    parser.add_argument("--turns", type=int, default=1, help="the median of this many is shown")
    parser.add_argument("--effort", default="1")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()

    solvers = {"gridmill": run_gridmill} | ({"peer": run_peer} if options.peer else {})
    shown: dict[str, list[Result]] = {name: [] for name in solvers}
    print(ROW.format("board", "solver", "score", "bound", "CPU s", "peak MB"))
    for board in options.boards or sorted((SOURCE / "inputs/azul").glob("*.in")):
        turns = [[run(options, board) for run in solvers.values()] for _ in range(options.turns)]
        for name, results in zip(solvers, zip(*turns)):
            seconds = statistics.median(result.seconds for result in results)
            shown[name].append(results[-1]._replace(seconds=seconds))
            print_row(board.stem, name, shown[name][-1])
    for name, rows in shown.items():
        scores, bounds, times, peaks = zip(*rows)
        print_row("total", name, Result(sum(scores), sum(bounds), sum(times), max(peaks)))


if __name__ == "__main__":
    main()
