#!/usr/bin/env python3
"""Times each command on thousands of 6 x 6 Azul boards, at two sizes to show how the cost grows."""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

from boards import SOURCE, measure

SIDE = 6
DENSITY = 0.7
ROW = "{:>7}  {:<20}{:>8}{:>8}{:>9}{:>9}{:>11}"
# What is timed, its output folder, and its words.
STEPS = [
    ("run, 2 s limit", "limited", "run azul --quiet --time-limit 2s"),
    ("run", "whole", "run azul --quiet"),
    ("rerun", "whole", "run azul --quiet"),
    ("verify", "whole", "verify"),
    ("merge", "merged", "merge --quiet {folder}/whole"),
    ("run --start-from", "started", "run azul --quiet --start-from {folder}/whole/azul"),
]


def write_boards(folder: Path, count: int) -> None:
    generator = random.Random(1)
    folder.mkdir(parents=True)
    for number in range(count):
        cells = generator.choices("X.", (DENSITY, 1 - DENSITY), k=SIDE * SIDE)
        rows = ("".join(cells[at : at + SIDE]) + "\n" for at in range(0, len(cells), SIDE))
        (folder / f"{number}.in").write_text(f"{SIDE} {SIDE}\n" + "".join(rows))


def time_steps(program: str, count: int, folder: Path) -> None:
    write_boards(folder / "inputs/azul", count)
    for name, outputs, words in STEPS:
        folders = ["--inputs", str(folder / "inputs"), "--outputs", str(folder / outputs)]
        start = time.monotonic()
        command = [program, *(word.format(folder=folder) for word in words.split()), *folders]
        _, cpu_seconds, megabytes = measure(command)
        seconds = time.monotonic() - start
        entries = json.loads((folder / outputs / "summary.json").read_text())["azul"]
        optimal = sum(entry["optimal"] for entry in entries)
        report = (folder / outputs / "report.html").stat().st_size / 1e6
        figures = f"{seconds:.2f} {cpu_seconds:.2f} {megabytes:.0f} {optimal:,} {report:.1f}"
        print(ROW.format(f"{count:,}", name, *figures.split()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", nargs="*", type=int, default=[2500, 10000], help="of boards")
    parser.add_argument("--program", default=str(SOURCE / "build/release/gridmill"))
    options = parser.parse_args()

    print(ROW.format("boards", "command", "wall s", "CPU s", "peak MB", "optimal", "report MB"))
    for count in options.counts:
        with tempfile.TemporaryDirectory() as folder:
            time_steps(options.program, count, Path(folder))


if __name__ == "__main__":
    main()
