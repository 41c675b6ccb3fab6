#!/usr/bin/env python3
"""Solves an Azul board with OR-Tools CP-SAT, as a public peer for bench/boards.py.

The model has the advantages that gridmill has: each distinct component is solved once, and the
objective is the loss against the ceiling. An order loses a point for each cell that starts its row
or column, and one for each stretch of a line whose last cell is neither of its ends. The model
first counts only the short stretches, which keeps it small and its bound valid, and takes in longer
ones if its best order loses by them. Redundant clauses say that each line has a start, and
that no 2 by 2 square is a cycle. A single worker searches by cores, without presolve, probing or
linear relaxation: of the settings tried, that is the fastest by far.

Components are taken from the smallest up, until the CPU time is spent; the rest stay in row-major
order. Only the time inside the solver counts, not that of Python. CP-SAT's own limit is on wall
time, so on a busy machine it may stop early; the time shown is what it got.

It needs ortools-python from conda-forge, or ortools from PyPI.
"""

import argparse
import itertools
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from component import Cell, Shape, components
from ortools.sat.python import cp_model  # type: ignore

AXES = ((0, 1), (1, 0))
FIRST_SPAN = 2  # from one end of a stretch to the other


class Answer(NamedTuple):
    order: list[Cell]
    loss: int
    least_loss: int  # of any order
    seconds: float


def lines(shape: Shape) -> Iterator[list[Cell]]:
    """The maximal rows and columns of adjacent cells."""
    cells = set(shape)
    for (r, c), (down, right) in itertools.product(shape, AXES):
        if (r - down, c - right) not in cells:
            ray = ((r + i * down, c + i * right) for i in itertools.count())
            yield list(itertools.takewhile(cells.__contains__, ray))


def ceiling(shape: Shape) -> int:
    return sum(len(line) * (len(line) + 1) // 2 for line in lines(shape))


def loss_of(shape: Shape, order: list[Cell]) -> int:
    """By the rules: a cell scores each piece of line that it is part of, or else 1."""
    pieces: list[dict[Cell, int]] = [{} for _ in AXES]  # by axis: the length, kept at both ends
    score = 0
    for r, c in order:
        lengths = []
        for piece, (down, right) in zip(pieces, AXES):
            before, after = piece.get((r - down, c - right), 0), piece.get((r + down, c + right), 0)
            lengths.append(before + 1 + after)
            for offset in (-before, after):
                piece[r + offset * down, c + offset * right] = lengths[-1]
        score += sum(length for length in lengths if length > 1) or 1
    return ceiling(shape) - score


class Model:
    def __init__(self, shape: Shape, longest_span: int) -> None:
        self.model = cp_model.CpModel()
        self.turn = {cell: self.model.NewIntVar(0, len(shape) - 1, "") for cell in shape}
        self.starts = {cell: self.model.NewBoolVar("") for cell in shape}
        # last[a, b]: a is placed after every other cell from there to b.
        self.last: dict[tuple[Cell, Cell], Any] = {}
        self.losses = list(self.starts.values())
        for line in lines(shape):
            self.add_stretches(line, longest_span)
            self.add_starts(line)
        self.forbid_small_cycles(shape)
        self.model.Minimize(sum(self.losses))

    def add_stretches(self, line: list[Cell], longest_span: int) -> None:
        model, last = self.model, self.last
        for span in range(1, min(len(line), longest_span + 1)):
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


def new_solver(seconds: float, workers: int) -> Any:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.max_time_in_seconds = seconds
    parameters.num_workers = workers
    if workers == 1:
        parameters.optimize_with_core = True
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        parameters.linearization_level = 0
    return solver


def solve(shape: Shape, seconds: float, workers: int) -> Answer:
    order = list(shape)
    loss, least_loss, spent = loss_of(shape, order), 0, 0.0
    span, status = FIRST_SPAN, cp_model.OPTIMAL
    while status == cp_model.OPTIMAL and least_loss < loss and spent < seconds:
        model = Model(shape, span)
        solver = new_solver(seconds - spent, workers)
        start = time.process_time()
        status = solver.Solve(model.model)
        spent += time.process_time() - start
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            found = sorted(shape, key=lambda cell: int(solver.Value(model.turn[cell])))
            loss, order = min((loss, order), (loss_of(shape, found), found))
        least_loss = max(least_loss, round(solver.BestObjectiveBound()))
        span *= 2
    return Answer(order, loss, least_loss, spent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", type=Path, help="in the clean form")
    parser.add_argument("--seconds", type=float, default=30, help="CPU time for the whole board")
    parser.add_argument("--workers", type=int, default=1, help="8 is CP-SAT's full portfolio")
    options = parser.parse_args()

    answers: dict[Shape, Answer] = {}
    bound, seconds = 0, 0.0
    for cells in sorted(components(options.board), key=len):
        top, left = cells[0]
        shape = tuple((r - top, c - left) for r, c in cells)
        if shape not in answers:
            answers[shape] = solve(shape, options.seconds - seconds, options.workers)
            seconds += answers[shape].seconds
        answer = answers[shape]
        bound += ceiling(shape) - answer.least_loss
        for r, c in answer.order:
            print(top + r + 1, left + c + 1)
    print(f"# bound {bound}\n# seconds {seconds:.3f}")


if __name__ == "__main__":
    main()
