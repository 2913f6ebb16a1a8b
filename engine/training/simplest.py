"""The simplest steps that a position offers, for a generator that knows the mines."""

from ..game import Game
from ..grid import Mask
from ..position import Position
from ..slices import finish
from ..solver.budget import Budget
from ..solver.constraints import constraints_of
from ..solver.counting.odds import Odds
from ..solver.dealing.peeking_solver import PeekingSolver
from ..solver.proofs import refutation
from ..solver.proofs.shapes import CHAIN, MINE_COUNTING, Shape, one_number_shapes, shapes


def unknown_cells(game: Game) -> Mask:
    return game.grid.full & ~(game.opened | game.flags)


def simplest_steps(game: Game, peeking: PeekingSolver, *, counting: bool = True) -> list[Shape]:
    """Flags are taken as known mines. A shape stands for the plainer ones that it holds.

    Chains and mine counting are looked for only with `counting`, and come without their numbers.
    """
    seen = game.board.mine_mask, game.opened, unknown_cells(game)
    position = Position.from_board(game.board, *seen[1:])
    numbers = constraints_of(position)
    if peeking.single(*seen):
        return list(one_number_shapes(numbers))
    if found := shapes(position, numbers):
        has_pairs = any(len(shape.numbers) == 2 for shape in found)
        return _outermost([s for s in found if not (has_pairs and _needs_three(s))])
    if not counting:
        return []
    # Boards for exercises are small, so counting needs no limit.
    safe, mines = refutation.certain(finish(refutation.sweeps(numbers, Budget(None))))
    if safe | mines:
        return [Shape(CHAIN, (), safe, mines)]
    odds = finish(Odds.of(position, Budget(None)))
    return [Shape(MINE_COUNTING, (), odds.safe, odds.mines)] if odds.safe | odds.mines else []


def _needs_three(shape: Shape) -> bool:
    return shape.name in ("1-3-1 corner", "2-2-2 corner")


def _outermost(found: list[Shape]) -> list[Shape]:
    kept: list[Shape] = []
    for shape in found:
        if all(shape.clues & ~larger.clues for larger in kept):
            kept.append(shape)
    return kept
