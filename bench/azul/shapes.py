#!/usr/bin/env python3
"""Solves large and odd Azul boards at the default effort, and prints time, memory and quality.

"recovered" is the share of the way from row-major order to the bound that the answer goes. Each
answer is checked with `gridmill azul score`.
"""

import argparse
import math
import multiprocessing
import os
import random
import re
import subprocess
import sys
import tempfile
from array import array
from collections.abc import Callable, Iterable
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
ROW = "{:<14}{:>11}{:>14}{:>7}{:>11}{:>8}{:>8}{:>7}"

# A board is drawn row by row, or made by `gridmill azul generate` from a size and a density.
Recipe = Callable[[], Iterable[str]] | tuple[int, float]


def draw(side: int, has: Callable[[int, int], bool]) -> Iterable[str]:
    for row in range(side):
        yield "".join("X" if has(row, column) else "." for column in range(side))


def ring(diameter: int, inner: int) -> Iterable[str]:
    middle = (diameter - 1) / 2
    return draw(diameter, lambda r, c: inner <= 2 * math.hypot(r - middle, c - middle) <= diameter)


def block_with_holes(side: int, holes: int) -> Iterable[str]:
    rows = [bytearray(b"X" * side) for _ in range(side)]
    chance = random.Random(1)
    for _ in range(holes):
        rows[chance.randrange(side)][chance.randrange(side)] = ord(".")
    return (row.decode() for row in rows)


BOARDS: dict[str, Recipe] = {
    "blob-60": (239, 0.60),
    "blob-60-x10": (756, 0.60),
    "blob-66": (239, 0.66),
    "blob-66-x10": (756, 0.66),
    "blob-75": (239, 0.75),
    "dense-90": (239, 0.90),
    "disc": lambda: ring(300, 0),
    "ring": lambda: ring(300, 200),
    "lattice": lambda: draw(301, lambda r, c: r % 3 == 0 or c % 3 == 0),
    "line": lambda: ["X" * 1_000_000],
    "holes-1000": lambda: block_with_holes(1000, 20),
    "holes-5000": lambda: block_with_holes(5000, 20),
    "isolated": lambda: draw(448, lambda r, c: (r + c) % 2 == 0),
    "empty": lambda: draw(10, lambda r, c: False),
}


def write_board(program: str, name: str, path: Path) -> None:
    recipe = BOARDS[name]
    with path.open("w") as board:
        if isinstance(recipe, tuple):
            size, density = recipe
            options = ["--size", str(size), "--density", f"{density},{density}"]
            subprocess.run([program, "azul", "generate", "-q", *options], stdout=board, check=True)
        else:
            rows = list(recipe())
            print(len(rows), len(rows[0]), 0, 0, file=board)
            board.writelines(row + "\n" for row in rows)


def row_major(path: Path) -> tuple[int, int]:
    """Returns the number of cells, and the score of row-major order."""
    cells = score = 0
    with path.open() as board:
        heights = array("I", [0]) * int(next(board).split()[1])
        for row in board:
            width = 0
            for column, square in enumerate(row.rstrip()):
                if square == "X":
                    width += 1
                    height = heights[column] = heights[column] + 1
                    cells += 1
                    score += width + height - (width == 1 or height == 1)
                else:
                    width = heights[column] = 0
    return cells, score


def measure(program: str, name: str, folder: Path) -> None:
    board, order, notes = folder / "board.in", folder / "order.out", folder / "notes"
    # A child's peak memory starts from its parent's, so this process must stay small.
    writer = multiprocessing.Process(target=write_board, args=(program, name, board))
    writer.start()
    writer.join()
    with order.open("w") as output, notes.open("w") as errors:
        command = [program, "azul", "solve", "--jobs", "1", str(board)]
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    claim = re.search(r"score (\d+), bound (\d+)", notes.read_text())
    if process.returncode != 0 or not claim:
        sys.exit(f"{name}: {notes.read_text()}")
    score, bound = int(claim[1]), int(claim[2])
    checked = subprocess.check_output([program, "azul", "score", board, order], text=True)
    if str(score) not in checked.split():
        sys.exit(f"{name}: claimed {score}, and the scorer says {checked}")

    cells, plain = row_major(board)
    recovered = (score - plain) / (bound - plain) if bound > plain else 1
    seconds = usage.ru_utime + usage.ru_stime
    quality = [f"{cells:,}", f"{score}", f"{bound - score}", f"{recovered:.1%}"]
    cost = [f"{seconds:.2f}", f"{1e6 * seconds / cells:.1f}" if cells else "-"]
    print(ROW.format(name, *quality, *cost, usage.ru_maxrss // 1024), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(SOURCE / "build/release/gridmill"))
    parser.add_argument("boards", nargs="*", help=f"any of {', '.join(BOARDS)} (default: all)")
    options = parser.parse_args()
    for name in set(options.boards) - set(BOARDS):
        parser.error(f"there is no board {name}")
    print(ROW.format("board", "cells", "score", "gap", "recovered", "CPU s", "us/cell", "MB"))
    for name in options.boards or BOARDS:
        with tempfile.TemporaryDirectory() as folder:
            measure(options.program, name, Path(folder))


if __name__ == "__main__":
    main()
