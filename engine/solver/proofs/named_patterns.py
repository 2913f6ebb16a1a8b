"""What players call the deductions in a position."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, get_args

from ...grid import Cell, Mask, indices
from ...position import Position
from ...slices import finish
from ..budget import DEFAULT_STEPS, Budget, BudgetError
from ..constraints import Constraint, constraint_at, constraints_of, simplified
from ..counting.odds import Odds
from . import refutation
from .proof import Proof, Reasoning
from .shapes import ALL_MINES, ALL_SAFE, CHAIN, MINE_COUNTING, Shape, one_number_shapes, shapes

_EASIEST_FIRST = get_args(Reasoning)


class Pattern(NamedTuple):
    """The numbers at `clues` prove the cells `safe` and `mines`, given the two `known` sets."""

    name: str
    clues: tuple[Cell, ...]
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    known_mines: tuple[Cell, ...] = ()
    known_safe: tuple[Cell, ...] = ()


def patterns(view: Sequence[str], mines: int, *, budget: int = DEFAULT_STEPS) -> list[Pattern]:
    """Every pattern in a view. Over budget, chains and mine counting may be missing.

    >>> [pattern.name for pattern in patterns(["...", "121", "000"], 2)]
    ['1-2-1', '1-2', '1-2']
    """
    position = Position.from_view(view, mines)
    _, known, _ = simplified(position)
    plain, reduced = constraints_of(position), constraints_of(position, known)
    found = [_pattern_from(position, shape, 0) for shape in one_number_shapes(plain) if shape.mines]
    at_a_glance = position.grid.mask(cell for pattern in found for cell in pattern.mines)
    found += (_pattern_from(position, shape, known) for shape in one_number_shapes(reduced))
    # The most reduced form names a set of numbers. A shape is still there for the player when
    # single numbers prove its own mines too, so it is also looked for with fewer taken off.
    named: set[Mask] = set()
    for taken in dict.fromkeys((known, at_a_glance, 0)):
        new = [s for s in shapes(position, constraints_of(position, taken)) if s.clues not in named]
        named.update(shape.clues for shape in new)
        found += (_pattern_from(position, shape, taken) for shape in new)
    claimed = position.grid.mask(cell for pattern in found for cell in pattern.safe + pattern.mines)
    with suppress(BudgetError):
        for shape in _unnamed(position, reduced, claimed | known, budget):
            found.append(_pattern_from(position, shape, known))
    return found


def pattern_of(view: Sequence[str], mines: int, proof: Proof) -> Pattern:
    """The pattern of the hardest step in a proof about this view."""
    position = Position.from_view(view, mines)
    grid, step = position.grid, _hardest_step(position, proof)
    safe, known, _ = simplified(position)
    safe, known = safe | grid.mask(step.known_safe), known | grid.mask(step.known_mines)
    numbers = tuple(
        Constraint(grid.index(*clue.cell), grid.mask(clue.unknown), clue.missing)
        for clue in step.clues
    )
    names = {"one": ALL_MINES if step.mines else ALL_SAFE, "count": MINE_COUNTING}
    name = names.get(step.reasoning, CHAIN)
    shape = Shape(name, numbers, grid.mask(step.safe), grid.mask(step.mines))
    if name == CHAIN:
        around = grid.dilate(grid.dilate(refutation.cells_of(list(numbers))))
        unknown = position.covered & ~(safe | known)
        near = indices(grid.dilate(around & unknown) & position.opened)
        holding = shapes(position, [constraint_at(position, i, unknown, known) for i in near])
        shape = next((each for each in holding if not shape.clues & ~each.clues), shape)
    return _pattern_from(position, shape, known & ~shape.mines)


def _pattern_from(position: Position, shape: Shape, known: Mask) -> Pattern:
    grid = position.grid
    leans = known if shape.name == MINE_COUNTING else known & grid.dilate(shape.clues)
    clues = tuple(grid.cell(number.source) for number in shape.numbers)
    left_out = grid.dilate(shape.clues) & position.covered & ~refutation.cells_of([*shape.numbers])
    masks = shape.safe, shape.mines, leans, 0 if shape.name == ALL_SAFE else left_out & ~known
    return Pattern(shape.name, clues, *(tuple(grid.cells(mask)) for mask in masks))


def _unnamed(
    position: Position, numbers: list[Constraint], claimed: Mask, steps: int
) -> Iterator[Shape]:
    """Chains and mine counting, for the certain cells that nothing has `claimed`."""
    odds, budget = finish(Odds.of(position, Budget(steps))), Budget(steps)
    safe, mines = _certain(numbers, Budget(steps))
    if counted := (odds.safe | odds.mines) & ~(safe | mines | claimed):
        yield Shape(MINE_COUNTING, tuple(numbers), counted & odds.safe, counted & odds.mines)
    for index in indices(safe | mines):
        if not claimed >> index & 1:
            supposed = Constraint(index, 1 << index, safe >> index & 1)
            used = sorted(finish(refutation.against_numbers(supposed, numbers, budget)))
            chain = Shape(CHAIN, tuple(used), *_certain(used, Budget(steps)))
            claimed |= chain.safe | chain.mines
            yield chain
            if budget.share_spent == 1:
                return


def _certain(numbers: list[Constraint], budget: Budget) -> tuple[Mask, Mask]:
    return refutation.certain(finish(refutation.sweeps(numbers, budget)))


def _hardest_step(position: Position, proof: Proof) -> Proof:
    """The hardest step of a proof.

    Among equally hard steps that need more than one number, it is the earliest, since the later
    ones may become visible only after it.
    """
    flagged = set(position.grid.cells(position.flags))
    hardest, owed = proof, set(proof.known_safe) | set(proof.known_mines) - flagged
    for step in reversed(proof.because):
        if owed.intersection(step.safe + step.mines):
            owed |= set(step.known_safe) | set(step.known_mines) - flagged
            rank = _EASIEST_FIRST.index(step.reasoning)
            if rank and rank >= _EASIEST_FIRST.index(hardest.reasoning):
                hardest = step
    return hardest
