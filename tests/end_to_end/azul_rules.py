"""Azul straight from the statement, on the text of boards and orders."""


def cells_of(board):
    rows = board.splitlines()[1:]
    return [(r, c) for r, row in enumerate(rows, 1) for c, x in enumerate(row, 1) if x == "X"]


def parse_order(order):
    return [tuple(map(int, line.split())) for line in order.splitlines()]


def format_order(cells):
    return "".join(f"{r} {c}\n" for r, c in cells)


def row_major(board):
    """A valid order, and a poor one."""
    return format_order(cells_of(board))


def with_target(board, baseline, target):
    header, rows = board.split("\n", 1)
    return " ".join(header.split()[:2]) + f" {baseline} {target}\n{rows}"


def components(board):
    """Sets of cells, in row-major order of their first cells."""
    found, unseen = [], set(cells_of(board))
    while unseen:
        component, frontier = set(), {min(unseen)}
        while frontier:
            component |= frontier
            unseen -= frontier
            steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
            frontier = {(r + dr, c + dc) for r, c in frontier for dr, dc in steps} & unseen
        found.append(component)
    return found


def score_of_cells(cells):
    placed = set()

    def reach(r, c, dr, dc):
        return 1 + reach(r + dr, c + dc, dr, dc) if (r + dr, c + dc) in placed else 0

    total = 0
    for r, c in cells:
        h = 1 + reach(r, c, 0, -1) + reach(r, c, 0, 1)
        v = 1 + reach(r, c, -1, 0) + reach(r, c, 1, 0)
        total += (h if h > 1 else 0) + (v if v > 1 else 0) or 1
        placed.add((r, c))
    return total


def split(board, order):
    """The order's cells, component by component. The order must be valid."""
    cells = parse_order(order)
    assert sorted(cells) == cells_of(board)
    return [[cell for cell in cells if cell in component] for component in components(board)]


def scores(board, order):
    return [score_of_cells(cells) for cells in split(board, order)]


def score(board, order):
    return sum(scores(board, order))


def spoil(board, order, indexes):
    """The order, with these components placed in row-major order instead."""
    parts = enumerate(split(board, order))
    return "".join(format_order(sorted(part) if i in indexes else part) for i, part in parts)
