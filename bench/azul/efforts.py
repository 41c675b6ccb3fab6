#!/usr/bin/env python3
"""Searches one Azul board at rising efforts on one worker, and certifies the last bound.

Each effort goes on from the one before, and its CPU time is the sum from the start. "closed"
counts the components whose score meets their bound.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
ROW = "{:<9}{:>9}{:>13}{:>13}{:>6}{:>8}{:>9}"


def measure(command: list[str]) -> tuple[float, float]:
    """Returns the CPU seconds and the peak megabytes."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)}: status {process.returncode}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    board_08 = SOURCE / "inputs/azul/08_large_dense.in"
    parser.add_argument("board", nargs="?", type=Path, default=board_08)
    parser.add_argument("--program", default=str(SOURCE / "build/release/gridmill"))
    parser.add_argument("--effort", type=int, default=2, help="the last one (default: 2)")
    options = parser.parse_args()

    commands = {f"effort {n}": ["run", "--effort", str(n)] for n in range(1, options.effort + 1)}
    print(ROW.format("", "CPU s", "score", "bound", "gap", "closed", "peak MB"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "azul").mkdir()
        (folder / "azul" / options.board.name).symlink_to(options.board.resolve())
        common = ["--quiet", "--jobs", "1", "--inputs", name, "--outputs", f"{name}/outputs"]
        total = 0.0
        for label, command in (commands | {"certify": ["certify"]}).items():
            stage = ["azul"] if label in commands else []
            seconds, megabytes = measure([options.program, *command, *stage, *common])
            total += seconds
            (entry,) = json.loads((folder / "outputs/summary.json").read_text())["azul"]
            bound = entry["bound" if stage else "certified_bound"]
            standing = (f"{entry['score']:,}", f"{bound:,}", bound - entry["score"])
            closed = entry["proved"]
            print(ROW.format(label, f"{total:.1f}", *standing, closed, f"{megabytes:.0f}"))
            sys.stdout.flush()


if __name__ == "__main__":
    main()
