"""Going through a whole game for its guesses and mistakes."""

from collections.abc import Sequence
from math import prod
from typing import Literal, NamedTuple, Self

from ...board import Board
from ...game import Game
from ...grid import Cell, Mask
from ...move import Move
from ...position import Position
from ...slices import Slices, held_at
from ..budget import DEFAULT_STEPS, Budget, BudgetError
from ..counting.odds import Odds
from ..dealing.peeking_solver import PeekingSolver
from .guess_judging import Cause, judge_guess
from .losses import judge_loss_in_slices

STEPS_PER_MOVE = 200_000

_MOVES_PER_SLICE = 32

MarkKind = Literal["forced_guess", "needless_guess", "mistake", "unknown"]

_KINDS: dict[Cause, MarkKind] = {
    "bad_luck": "forced_guess",
    "worse_guess": "forced_guess",
    "needless_guess": "needless_guess",
    "provable_mine": "mistake",
    "wrong_flag": "mistake",
    "unknown": "unknown",
}


class Mark(NamedTuple):
    """What was notable about `moves[move]`. Its `risk` is None where that was over budget.

    `cause` is what `judge_loss` says of the move, or would have said if it had lost. It
    is `fatal` if it hit a mine.
    """

    move: int
    kind: MarkKind
    cell: Cell
    risk: float | None
    fatal: bool
    cause: Cause

    @classmethod
    def of(cls, move: int, cause: Cause, cell: Cell, risk: float | None, fatal: bool) -> Self:
        return cls(move, _KINDS[cause], cell, risk, fatal, cause)


class Review(NamedTuple):
    """`survival` is the chance of living through all the guesses; if not `exact`, at most that."""

    marks: tuple[Mark, ...]
    survival: float
    exact: bool


def review(
    board: Board, moves: Sequence[Move], plays_on: bool = False, *, budget: int | None = None
) -> Slices[Review]:
    """Yield progress from 0 to 1 between slices of work, and return the review.

    In a game that `plays_on`, each move that hits a mine is judged as a loss would be.
    """
    game = Game(board, plays_on=plays_on)
    knowledge = _Knowledge(board, STEPS_PER_MOVE if budget is None else budget)
    marks = []
    for number, move in enumerate(moves):
        before, progress = game.copy(), (number + 1) / len(moves)
        game.apply(move)
        cell = game.grid.bit(move.x, move.y)
        reach = game.grid.dilate(cell) if move.kind == "chord" else cell
        targets = reach & (game.opened ^ before.opened)
        if game.exploded != before.exploded:
            steps = DEFAULT_STEPS if budget is None else budget
            judging = judge_loss_in_slices(before.view(), board.mines, move, budget=steps)
            loss = yield from held_at(progress, judging)
            marks.append(Mark.of(number, loss.cause, (move.x, move.y), loss.risk, fatal=True))
            knowledge.learn(game.exploded)
        # The rules make the first cell safe.
        elif targets and before.opened and not knowledge.has_proved(before.opened, targets):
            if finding := (yield from held_at(progress, knowledge.weigh(before.opened, targets))):
                cause, risk = finding
                marks.append(Mark.of(number, cause, (move.x, move.y), risk, fatal=False))
            yield progress
        elif number % _MOVES_PER_SLICE == 0:
            yield progress
        if game.status != "playing":
            break
    risks = [mark.risk for mark in marks if mark.kind != "mistake"]
    survival = prod((1 - risk for risk in risks if risk is not None), start=1.0)
    return Review(tuple(marks), survival, None not in risks)


class _Knowledge:
    """What the player could have proved so far. It only grows, so no cell is proved twice."""

    def __init__(self, board: Board, steps: int) -> None:
        self._board = board
        self._steps = steps
        self._peeking = PeekingSolver(board.grid)
        self._unknown = board.grid.full
        self._hit: Mask = 0

    def learn(self, hit: Mask) -> None:
        """These mines have gone off, so the player knows them without a proof."""
        self._hit = hit
        self._unknown &= ~hit

    def has_proved(self, opened: Mask, targets: Mask) -> bool:
        """Whether all the targets are already known to be safe."""
        self._unknown &= ~opened
        return not targets & (self._unknown | self._board.mine_mask)

    def weigh(self, opened: Mask, targets: Mask) -> Slices[tuple[Cause, float | None] | None]:
        """The finding on a survived move, or None if it was safe after all."""
        if (yield from self._is_plain(opened, targets)):
            return None
        board = self._board
        budget = Budget(self._steps)
        try:
            odds = yield from Odds.of(
                Position.from_board(board, opened, board.grid.full ^ opened ^ self._hit), budget
            )
            risk = yield from odds.risk_of_opening(targets, budget)
        except BudgetError:
            return "unknown", None
        self._unknown &= odds.unknown
        if not targets & odds.unknown:
            return None
        return (yield from judge_guess(odds, targets, risk, self._steps)), risk

    def _is_plain(self, opened: Mask, targets: Mask) -> Slices[bool]:
        """Whether one or two numbers at a time show that all the targets are safe."""
        mines, peeking = self._board.mine_mask, self._peeking
        while not self.has_proved(opened, targets):
            seen = (mines, opened, self._unknown)
            if not (settled := peeking.single(*seen)):
                yield 0.0
                if not (settled := peeking.pair(*seen)):
                    return False
            self._unknown ^= settled
        return True
