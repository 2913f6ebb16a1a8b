"""Telling a guess from a move that could be proved safe."""

from ..game import Game
from ..solver.budget import DEFAULT_STEPS, Budget, BudgetError
from ..solver.deduction import Deductions
from ..solver.odds import Odds
from ..solver.position import Position


class Certainties:
    """What is proved about one game. A proof holds for good, so most moves need no new one."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._safe = 0
        self._mines = 0

    def is_safe(self, x: int, y: int) -> bool:
        """Whether what the game shows now proves this covered cell safe."""
        bit = self._game.grid.bit(x, y)
        if not self._safe & bit:
            self._prove_by_single_numbers()
        if not self._safe & bit:
            self._prove_the_rest()
        return bool(self._safe & bit)

    def _position(self) -> Position:
        game = self._game
        unknown = game.grid.full & ~(game.opened | self._safe | self._mines)
        return Position.from_board(game.board, game.opened, unknown)

    def _prove_by_single_numbers(self) -> None:
        safe, mines, _ = self._position().simplified()
        self._safe |= safe
        self._mines |= mines

    def _prove_the_rest(self) -> None:
        position = self._position()
        try:
            odds = Odds(position, Budget(DEFAULT_STEPS))
        except BudgetError:
            known = Deductions(position)
            self._safe |= position.covered & ~(known.unknown | known.mines)
        else:
            self._safe |= odds.safe
            self._mines |= odds.mines
