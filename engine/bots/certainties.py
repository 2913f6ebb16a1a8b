"""Telling a guess from a move that could be proved safe."""

from ..game import Game
from ..grid import Mask
from ..position import Position
from ..slices import finish
from ..solver.budget import DEFAULT_STEPS, Budget, BudgetError
from ..solver.constraints import simplified
from ..solver.counting.odds import Odds
from ..solver.proofs.deduction import Deductions


class Certainties:
    """What is proved about one game. A proof holds for good, so most moves need no new one."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._safe = 0
        self._mines = 0

    def is_safe(self, x: int, y: int) -> bool:
        """Whether what the game shows now proves this covered cell safe."""
        game = self._game
        bit = game.grid.bit(x, y)
        # The cheapest reasoning comes first.
        for prove in (_by_one_number, _by_two_numbers, _by_counting):
            if self._safe & bit:
                break
            unknown = game.grid.full & ~(game.opened | self._safe | self._mines)
            safe, mines = prove(Position.from_board(game.board, game.opened, unknown))
            self._safe |= safe
            self._mines |= mines
        return bool(self._safe & bit)


def _by_one_number(position: Position) -> tuple[Mask, Mask]:
    safe, mines, _ = simplified(position)
    return safe, mines


def _by_two_numbers(position: Position) -> tuple[Mask, Mask]:
    known = finish(Deductions.of(position))
    return position.covered & ~(known.unknown | known.mines), known.mines


def _by_counting(position: Position) -> tuple[Mask, Mask]:
    try:
        odds = finish(Odds.of(position, Budget(DEFAULT_STEPS)))
    except BudgetError:
        return 0, 0
    return odds.safe, odds.mines
