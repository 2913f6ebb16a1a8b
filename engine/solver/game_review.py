"""Going through a whole game for its guesses and mistakes."""

from collections.abc import Generator, Sequence
from math import prod
from typing import Literal, NamedTuple

from ..board import Board
from ..game import Game
from ..grid import Cell
from ..move import Move
from .budget import Budget, BudgetError
from .foresight import Foresight
from .odds import Odds
from .position import Position

STEPS_PER_MOVE = 200_000

_MOVES_PER_SLICE = 32

MarkKind = Literal["forced_guess", "needless_guess", "mistake", "unknown"]


class Mark(NamedTuple):
    """What was notable about `moves[move]`. Its `risk` is None where that was over budget."""

    move: int
    kind: MarkKind
    cell: Cell
    risk: float | None
    fatal: bool


class Review(NamedTuple):
    """`survival` is the chance of living through all the guesses; if not `exact`, at most that."""

    marks: tuple[Mark, ...]
    survival: float
    exact: bool


def review(
    board: Board, moves: Sequence[Move], *, budget: int = STEPS_PER_MOVE
) -> Generator[float, None, Review]:
    """Yield progress from 0 to 1 between slices of work, and return the review."""
    game = Game(board)
    knowledge = _Knowledge(board, budget)
    marks = []
    for number, move in enumerate(moves):
        opened = game.opened
        game.apply(move)
        fatal = game.status == "lost"
        cell = game.grid.bit(move.x, move.y)
        reach = game.grid.dilate(cell) if move.kind == "chord" else cell
        targets = reach & (game.opened ^ opened | game.exploded)
        # The rules make the first cell safe.
        counted = bool(targets and (opened or fatal)) and not knowledge.is_plain(opened, targets)
        if counted and (verdict := knowledge.weigh(opened, targets)):
            kind, risk = verdict
            if fatal and move.kind == "chord":
                kind = "mistake"
            marks.append(Mark(number, kind, (move.x, move.y), risk, fatal))
        if game.status != "playing":
            break
        if counted or number % _MOVES_PER_SLICE == 0:
            yield (number + 1) / len(moves)
    risks = [mark.risk for mark in marks if mark.kind != "mistake"]
    survival = prod((1 - risk for risk in risks if risk is not None), start=1.0)
    return Review(tuple(marks), survival, None not in risks)


class _Knowledge:
    """What the player could have proved so far. It only grows, so no cell is proved twice."""

    def __init__(self, board: Board, steps: int) -> None:
        self._board = board
        self._steps = steps
        self._foresight = Foresight(board.grid)
        self._unknown = board.grid.full

    def is_plain(self, opened: int, targets: int) -> bool:
        """Whether one or two numbers at a time show that all the targets are safe."""
        mines, foresight = self._board.mine_mask, self._foresight
        self._unknown &= ~opened
        while targets & (self._unknown | mines):
            seen = (mines, opened, self._unknown)
            if not (settled := foresight.single(*seen) or foresight.pair(*seen)):
                return False
            self._unknown ^= settled
        return True

    def weigh(self, opened: int, targets: int) -> tuple[MarkKind, float | None] | None:
        """The kind and risk of a move that is not plain, or None if it was safe after all."""
        board = self._board
        known = board.grid.full & ~self._unknown
        if targets & known & board.mine_mask:
            return "mistake", 1.0
        had_safe_cell = bool(known & board.safe & ~opened)
        position = Position.from_board(board, opened, self._unknown)
        budget = Budget(self._steps)
        try:
            odds = Odds.of(position, budget)
            risk = odds.risk_of_opening(targets & ~known, budget)
        except BudgetError:
            return "unknown", None
        self._unknown &= ~(odds.safe | odds.mines)
        if targets & odds.mines or risk == 1:
            return "mistake", risk
        if not targets & self._unknown:
            return None
        return "needless_guess" if had_safe_cell or odds.safe else "forced_guess", risk
