#!/usr/bin/env python3
"""Times gridmill on Azul boards, one at a time, and a peer program beside it.

gridmill's time is that of a whole run on one worker: reading, solving, journal, checking, writing,
picture, zip and report. The two programs take turns, so a change in the machine's load hits both.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
ROW = "{:<18}{:>13}{:>13}{:>8}{:>9}{:>10}{:>8}"


@dataclass
class Cost:
    seconds: float  # of CPU time
    megabytes: float  # at the peak


def measure(command: list[str]) -> Cost:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{shlex.join(command)}: status {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def run_gridmill(options: argparse.Namespace, board: Path) -> tuple[Cost, int, int]:
    """Returns the cost, the score and the bound."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "azul").mkdir()
        (folder / "azul" / board.name).symlink_to(board.resolve())
        cost = measure(
            [options.program, "run", "azul", "--quiet", "--jobs", "1"]
            + ["--inputs", name, "--outputs", f"{name}/outputs"]
            + ["--effort", options.effort, "--seed", options.seed]
        )
        (entry,) = json.loads((folder / "outputs/summary.json").read_text())["azul"]
    return cost, entry["score"], entry["bound"]


def run_peer(peer: str, board: Path) -> Cost:
    words = [peer] if os.path.isfile(peer) else shlex.split(peer)
    words += [] if "{}" in words else ["{}"]
    return measure([str(board) if word == "{}" else word for word in words])


def print_row(name: str, score: int, bound: int, cost: Cost, peer_seconds: float) -> None:
    peer = [f"{peer_seconds:.2f}", f"{peer_seconds / cost.seconds:.1f}"]
    own = [name, f"{score:,}", f"{bound:,}", f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}"]
    print(ROW.format(*own, *(peer if peer_seconds else ["", ""])).rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", type=Path, help="default: all in inputs/azul")
    parser.add_argument("--program", default=str(SOURCE / "build/release/gridmill"))
    parser.add_argument("--peer", help="a program, or a command in which {} stands for the board")
    parser.add_argument("--turns", type=int, default=1, help="the median of this many is shown")
    parser.add_argument("--effort", default="1")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()

    print(ROW.format("board", "score", "bound", "CPU s", "peak MB", "peer's s", "ratio"))
    total, total_score, total_bound, total_peer = Cost(0, 0), 0, 0, 0.0
    for board in options.boards or sorted((SOURCE / "inputs/azul").glob("*.in")):
        own_times, peer_times = [], []
        for _ in range(options.turns):
            cost, score, bound = run_gridmill(options, board)
            own_times.append(cost.seconds)
            peer_times.append(run_peer(options.peer, board).seconds if options.peer else 0)
        cost.seconds, peer = statistics.median(own_times), statistics.median(peer_times)
        print_row(board.stem, score, bound, cost, peer)
        total = Cost(total.seconds + cost.seconds, max(total.megabytes, cost.megabytes))
        total_score += score
        total_bound += bound
        total_peer += peer
    print_row("total", total_score, total_bound, total, total_peer)


if __name__ == "__main__":
    main()
