"""Move logs for boards whose mines are known."""

from engine import Board, Game, Move
from engine.grid import Cell, indices

Log = list[dict[str, int | str]]


def winning_cells(board: Board, first: Cell) -> list[Cell]:
    """Cells to open in turn, none of them already open."""
    game, cells = Game(board), []
    for x, y in [first, *map(board.grid.cell, indices(board.safe))]:
        if game.apply(Move(0, "open", x, y)):
            cells.append((x, y))
    return cells


def opening_log(cells: list[Cell], duration_ms: int) -> Log:
    """Open these cells at an even pace, the first at 0 and the last at `duration_ms`."""
    steps = max(1, len(cells) - 1)
    return [
        {"t": duration_ms * step // steps, "kind": "open", "x": x, "y": y}
        for step, (x, y) in enumerate(cells)
    ]
