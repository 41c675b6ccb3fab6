#!/usr/bin/env python3
"""Prints one component of an Azul board as a board of its own."""

import argparse
from collections.abc import Iterator
from pathlib import Path

Cell = tuple[int, int]
Shape = tuple[Cell, ...]  # in row-major order


def components(board: Path) -> Iterator[Shape]:
    rows = board.read_text().splitlines()[1:]
    cells = [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == "X"]
    left = set(cells)
    for first in filter(left.__contains__, cells):
        left.remove(first)
        found = [first]
        for r, c in found:
            neighbours = left & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            left -= neighbours
            found += neighbours
        yield tuple(sorted(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", type=Path, help="in the clean form")
    parser.add_argument("number", type=int, help="from 0, in the order of their first cells")
    options = parser.parse_args()

    found = list(components(options.board))
    if options.number not in range(len(found)):
        parser.error(f"the board has {len(found)} components")
    cells = set(found[options.number])
    rows, columns = (range(min(places), max(places) + 1) for places in zip(*cells))
    print(len(rows), len(columns), 0, 0)
    for r in rows:
        print("".join("X" if (r, c) in cells else "." for c in columns))


if __name__ == "__main__":
    main()
