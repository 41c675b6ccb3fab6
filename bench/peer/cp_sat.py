#!/usr/bin/env python3
"""Solves an Azul board with OR-Tools CP-SAT, as a public peer for bench/boards.py.

The model is exact, and has the advantages that gridmill has: each distinct component is solved
once, and the objective is the loss against the ceiling. An order loses a point for each cell that
starts its row or column, and one for each stretch of a line whose last cell is neither of its ends.
Redundant clauses give the linear relaxation the matching bound. Only the time spent inside the
solver is reported, not that of Python. A single worker searches by cores: of the settings tried,
that is several times the fastest.

It needs ortools-python from conda-forge, or ortools from PyPI.
"""

import argparse
import itertools
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ortools.sat.python import cp_model  # type: ignore

Cell = tuple[int, int]
Shape = tuple[Cell, ...]  # in row-major order
AXES = ((0, 1), (1, 0))


class Answer(NamedTuple):
    order: list[Cell]
    bound: int
    seconds: float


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


def lines(shape: Shape) -> Iterator[list[Cell]]:
    """The maximal rows and columns of adjacent cells."""
    cells = set(shape)
    for (r, c), (down, right) in itertools.product(shape, AXES):
        if (r - down, c - right) not in cells:
            ray = ((r + i * down, c + i * right) for i in itertools.count())
            yield list(itertools.takewhile(cells.__contains__, ray))


class Model:
    def __init__(self, shape: Shape) -> None:
        self.model = cp_model.CpModel()
        self.turn = {cell: self.model.NewIntVar(0, len(shape) - 1, "") for cell in shape}
        self.starts = {cell: self.model.NewBoolVar("") for cell in shape}
        # last[a, b]: a is placed after every other cell from there to b.
        self.last: dict[tuple[Cell, Cell], Any] = {}
        self.losses = list(self.starts.values())
        self.ceiling = 0
        for line in lines(shape):
            self.add_stretches(line)
            self.add_starts(line)
        self.forbid_small_cycles(shape)
        self.model.Minimize(sum(self.losses))

    def add_stretches(self, line: list[Cell]) -> None:
        model, last = self.model, self.last
        self.ceiling += len(line) * (len(line) + 1) // 2
        for span in range(1, len(line)):
            for i in range(len(line) - span):
                a, b = line[i], line[i + span]
                last[a, b] = model.NewBoolVar("")
                last[b, a] = last[a, b].Not() if span == 1 else model.NewBoolVar("")
                model.Add(self.turn[a] > self.turn[b]).OnlyEnforceIf(last[a, b])
                model.Add(self.turn[b] > self.turn[a]).OnlyEnforceIf(last[b, a])
                if span > 1:
                    model.AddImplication(last[a, b], last[a, line[i + span - 1]])
                    model.AddImplication(last[b, a], last[b, line[i + 1]])
                    self.losses.append(model.NewBoolVar(""))
                    model.AddExactlyOne([last[a, b], last[b, a], self.losses[-1]])

    def add_starts(self, line: list[Cell]) -> None:
        for i, cell in enumerate(line):
            neighbours = (line[j] for j in (i - 1, i + 1) if 0 <= j < len(line))
            self.model.AddBoolOr([self.starts[cell], *(self.last[cell, n] for n in neighbours)])
        self.model.AddBoolOr([self.starts[cell] for cell in line])

    def forbid_small_cycles(self, shape: Shape) -> None:
        for r, c in shape:
            ring = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)]
            if all(cell in self.turn for cell in ring):
                arrows = [self.last[ring[i - 1], ring[i]] for i in range(4)]
                self.model.AddBoolOr(arrows)
                self.model.AddBoolOr([arrow.Not() for arrow in arrows])


@cache
def solve(shape: Shape, seconds: float, workers: int) -> Answer:
    model = Model(shape)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = workers
    solver.parameters.optimize_with_core = workers == 1
    start = time.process_time()
    status = solver.Solve(model.model)
    spent = time.process_time() - start
    order = list(shape)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        order.sort(key=lambda cell: int(solver.Value(model.turn[cell])))
    return Answer(order, model.ceiling - round(solver.BestObjectiveBound()), spent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", type=Path, help="in the clean form")
    parser.add_argument("--seconds", type=float, default=10, help="wall time for each component")
    parser.add_argument("--workers", type=int, default=1, help="8 is CP-SAT's full portfolio")
    options = parser.parse_args()

    bound, seconds = 0, {}
    for cells in components(options.board):
        top, left = cells[0]
        shape = tuple((r - top, c - left) for r, c in cells)
        answer = solve(shape, options.seconds, options.workers)
        bound += answer.bound
        seconds[shape] = answer.seconds
        for r, c in answer.order:
            print(top + r + 1, left + c + 1)
    print(f"# bound {bound}\n# seconds {sum(seconds.values()):.3f}")


if __name__ == "__main__":
    main()
