#!/usr/bin/env python3
"""From Python, through ctypes: solve.py azul|sokoban|checkers < FILE"""

import ctypes as c
import sys

gridmill = c.CDLL("libgridmill.so.1")
ERROR_SIZE = 1024
SOKOBAN_UNSOLVABLE = 2**32 - 1


class Cell(c.Structure):
    _fields_ = [("row", c.c_uint32), ("column", c.c_uint32)]


class Cells(c.Structure):
    """A GmAzulOrder or a GmCheckersPath."""

    _fields_ = [("count", c.c_size_t), ("cells", c.POINTER(Cell))]

    def as_list(self) -> list[tuple[int, int]]:
        return [(cell.row, cell.column) for cell in self.cells[: self.count]]


class AzulBoard(c.Structure):
    _fields_ = [
        ("rows", c.c_uint32),
        ("columns", c.c_uint32),
        ("baseline", c.c_int64),
        ("target", c.c_int64),
        ("cell_count", c.c_size_t),
        ("occupied", c.POINTER(c.c_uint8)),
    ]


class AzulSolution(c.Structure):
    _fields_ = [("order", Cells), ("score", c.c_int64), ("bound", c.c_int64)]


class SokobanGrid(c.Structure):
    _fields_ = [
        ("rows", c.c_uint32),
        ("columns", c.c_uint32),
        ("player", Cell),
        ("box", Cell),
        ("storage", Cell),
        ("wall", c.c_bool * 2500),
    ]


class CheckersBoard(c.Structure):
    _fields_ = [("side", c.c_uint32), ("squares", c.POINTER(c.c_char))]


def call(function: str, *arguments: object) -> None:
    """Calls a function that takes a GmError last and returns a GmStatus."""
    error = c.create_string_buffer(ERROR_SIZE)
    if gridmill[function](*arguments, error) != 0:
        raise RuntimeError(error.value.decode(errors="replace"))


def azul(text: str, seed: int = 1, effort: int = 1) -> tuple[list[tuple[int, int]], int, int]:
    """The best order found, its score, and a bound on any order's score."""
    board, solution = AzulBoard(), AzulSolution()
    try:
        call("gm_azul_board_parse", text.encode(), c.byref(board))
        settings = (c.c_uint64(seed), c.c_uint32(effort), None)
        call("gm_azul_solve", c.byref(board), *settings, c.byref(solution))
        return solution.order.as_list(), solution.score, solution.bound
    finally:
        gridmill.gm_azul_solution_free(c.byref(solution))
        gridmill.gm_azul_board_free(c.byref(board))


def sokoban(text: str) -> int | None:
    """The fewest moves, if the grid can be solved."""
    grid, moves = SokobanGrid(), c.c_uint32()
    call("gm_sokoban_grid_parse", text.encode(), c.byref(grid))
    call("gm_sokoban_count", c.byref(grid), c.byref(moves), None)
    return None if moves.value == SOKOBAN_UNSOLVABLE else moves.value


def checkers(text: str) -> list[tuple[int, int]]:
    """The winning king's squares, or none."""
    board, path = CheckersBoard(), Cells()
    try:
        call("gm_checkers_board_parse", text.encode(), c.byref(board))
        call("gm_checkers_solve", c.byref(board), c.byref(path))
        return path.as_list()
    finally:
        gridmill.gm_checkers_path_free(c.byref(path))
        gridmill.gm_checkers_board_free(c.byref(board))


if __name__ == "__main__":
    if sys.argv[1:] not in (["azul"], ["sokoban"], ["checkers"]):
        sys.exit(__doc__)
    print(globals()[sys.argv[1]](sys.stdin.read()))
