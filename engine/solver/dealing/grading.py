"""How hard a board is to clear without guessing."""

from typing import NamedTuple

from ...board import Board
from ...game import Game
from ...grid import Mask
from ...move import Move
from ...position import Position
from ...slices import finish
from ..budget import DEFAULT_STEPS, Budget
from ..constraints import simplified
from ..counting.components import components
from ..counting.odds import Odds
from ..counting.sweep import Sweep
from ..proofs.proof import Reasoning
from .peeking_solver import PeekingSolver

# From the easiest reasoning to the hardest.
_NAMES: dict[Reasoning, str] = {"one": "easy", "two": "medium", "several": "hard", "count": "hard"}


class Grade(NamedTuple):
    """One of `engine.spec.GRADES`, and the hardest reasoning that the board cannot do without."""

    name: str
    reasoning: Reasoning


def grade(board: Board, x: int, y: int, *, budget: int = DEFAULT_STEPS) -> Grade | None:
    """The grade of a board opened at (x, y), or None if it needs a guess."""
    game = Game(board, [Move(0, "open", x, y)])
    if game.status == "lost":
        return None
    peeking = PeekingSolver(board.grid)
    unknown = board.grid.full & ~game.opened
    hardest: Reasoning = "one"
    while unknown & board.safe:
        reasoning, settled = _easiest_step(board, peeking, unknown, budget)
        if not settled:
            return None
        unknown ^= settled
        hardest = max(hardest, reasoning, key=list(_NAMES).index)
    return Grade(_NAMES[hardest], hardest)


def _easiest_step(
    board: Board, peeking: PeekingSolver, unknown: Mask, steps: int
) -> tuple[Reasoning, Mask]:
    opened = board.safe & ~unknown
    if settled := peeking.single(board.mine_mask, opened, unknown):
        return "one", settled
    if settled := peeking.pair(board.mine_mask, opened, unknown):
        return "two", settled
    position = Position.from_board(board, opened, unknown)
    budget = Budget(steps)
    _, _, constraints = simplified(position)
    for component in finish(components(list(constraints), budget)):
        settled |= sum(finish(Sweep.of(component, budget)).certain())
    if settled:
        return "several", settled
    odds = finish(Odds.of(position, Budget(steps)))
    return "count", odds.safe | odds.mines
