"""The move that is likeliest to win, judged only by what the player sees."""

from collections.abc import Sequence
from typing import NamedTuple

from ...grid import Cell
from ...position import Position, PositionError
from ...slices import Slices, finish
from ..budget import DEFAULT_STEPS, Budget, BudgetError
from ..counting.odds import Odds
from ..proofs.deduction import Deductions
from .guesses import Guesses, Reason


class BestMove(NamedTuple):
    """`win_chance` is that of perfect play from here, and None unless every line was searched."""

    cell: Cell
    risk: float
    win_chance: float | None
    reason: Reason


def best_move(view: Sequence[str], mines: int, *, budget: int = DEFAULT_STEPS) -> BestMove:
    """A safe cell where there is one, and otherwise the guess that is likeliest to win the game.

    >>> best_move(["..", "11"], 1)
    BestMove(cell=(0, 0), risk=0.5, win_chance=0.5, reason='fifty_fifty')
    """
    return finish(best_move_in_slices(view, mines, budget=budget))


def best_move_in_slices(
    view: Sequence[str], mines: int, *, budget: int = DEFAULT_STEPS
) -> Slices[BestMove]:
    """Yield progress from 0 to 1 between slices of work, and return what `best_move` does."""
    position = Position.from_view(view, mines)
    grid = position.grid
    try:
        odds = yield from Odds.of(position, Budget(budget))
    except BudgetError:
        known = yield from Deductions.of(position)
        if safe := position.covered & ~(known.unknown | known.mines):
            return BestMove(grid.cells(safe & ~position.flags or safe)[0], 0.0, None, "safe")
        raise
    if position.covered == odds.mines:
        raise PositionError("only mines are covered, so there is no move to make")
    index, reason, win_chance = yield from Guesses(odds, budget).best()
    return BestMove(grid.cell(index), odds.risk(index), win_chance, reason)
