"""The built-in bots."""

from collections.abc import Sequence

from ..grid import Cell
from ..solver.budget import DEFAULT_STEPS, Budget
from ..solver.odds import Odds
from ..solver.position import Position


def safest(view: Sequence[str], mines: int) -> list[Cell]:
    """Every provably safe cell, or else the cell least likely to be a mine."""
    position = Position.from_view(view, mines)
    odds = Odds(position, Budget(DEFAULT_STEPS))
    if odds.safe:
        return position.grid.cells(odds.safe)
    guess = odds.safest()
    return [position.grid.cell(guess[0])] if guess else []
