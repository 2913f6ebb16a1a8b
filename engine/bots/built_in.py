"""The built-in bots."""

from collections.abc import Sequence
from contextlib import suppress

from ..grid import Cell
from ..position import Position
from ..slices import finish
from ..solver.budget import DEFAULT_STEPS, Budget, BudgetError
from ..solver.counting.analysis import Analysis
from ..solver.counting.odds import Odds
from ..solver.guessing.best_moves import best_move


def best(view: Sequence[str], mines: int) -> list[Cell]:
    """Every provably safe cell, or else the guess that is likeliest to win the game."""
    # Over budget, `best_move` may still find a safe cell by simple steps.
    with suppress(BudgetError):
        if safe := Analysis(view, mines).safe:
            return list(safe)
    return [best_move(view, mines).cell]


def safest(view: Sequence[str], mines: int) -> list[Cell]:
    """Every provably safe cell, or else the cell least likely to be a mine."""
    position = Position.from_view(view, mines)
    odds = finish(Odds.of(position, Budget(DEFAULT_STEPS)))
    if odds.safe:
        return position.grid.cells(odds.safe)
    guess = odds.safest()
    return [position.grid.cell(guess[0])] if guess else []
