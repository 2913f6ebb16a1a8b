"""Why no arrangement of mines fits a position: its numbers, or else its mine count."""

from contextlib import suppress
from typing import NamedTuple

from ...cell_numbers import neighbours_in
from ...grid import Mask, indices
from ...position import Position
from ...slices import Slices
from ..budget import STEPS_FOR_A_CELL, Budget, BudgetError
from ..constraints import ImpossibleError, simplified
from .components import components
from .sweep import Sweep


class Conflict(NamedTuple):
    """The `numbers` that cannot all be right or, if there are none, the mine counts that fit.

    Over budget it may have neither.
    """

    numbers: Mask = 0
    mine_counts: tuple[int, ...] = ()


def conflict_in(position: Position, budget: Budget) -> Slices[Conflict]:
    """Separate mistakes are all found, each with no more numbers than it takes to show it."""
    found = _short_of_room(position)
    with suppress(BudgetError):
        while (yield from _sweeps(position, position.opened & ~found, budget)) is None:
            found |= yield from _fewest_at_odds(position, position.opened & ~found, budget)
        if not found:
            return Conflict(mine_counts=(yield from _mine_counts(position, budget)))
    return Conflict(found)


def _short_of_room(position: Position) -> Mask:
    """The numbers that are higher than their count of covered neighbours."""
    higher = 0
    room = neighbours_in(position.grid, position.covered)
    for wanted, there in zip(position.numbers, room, strict=True):
        higher = wanted & ~there | higher & ~(wanted ^ there)
    return higher & position.opened


def _fewest_at_odds(position: Position, numbers: Mask, budget: Budget) -> Slices[Mask]:
    """Some of these conflicting numbers that still conflict, and would not without any one."""
    needed = 0
    while (yield from _sweeps(position, needed, budget)) is not None:
        # The shortest run of the numbers that conflicts ends in one that is needed.
        candidates = list(indices(numbers & position.frontier))
        low, high = 0, len(candidates) - 1
        while low < high:
            middle = (low + high) // 2
            run = numbers & (2 << candidates[middle]) - 1
            if (yield from _sweeps(position, needed | run, budget)) is None:
                high = middle
            else:
                low = middle + 1
        needed |= 1 << candidates[low]
        numbers &= (1 << candidates[low]) - 1
    return needed


def _sweeps(position: Position, numbers: Mask, budget: Budget) -> Slices[list[Sweep] | None]:
    """The ways to meet only these numbers, with any count of mines. None if there are none."""
    count = (numbers & position.frontier).bit_count()
    budget.spend(count)
    try:
        _, _, unmet = simplified(position._replace(opened=numbers))
        constraints = yield from budget.gather(unmet, count, STEPS_FOR_A_CELL)
    except ImpossibleError:
        yield budget.share_spent
        return None
    sweeps = []
    for component in (yield from components(constraints, budget)):
        sweeps.append((yield from Sweep.of(component, budget)))
        if not sweeps[-1].count:
            return None
    return sweeps


def _mine_counts(position: Position, budget: Budget) -> Slices[tuple[int, ...]]:
    safe, mines, _ = simplified(position)
    elsewhere = position.covered ^ safe ^ mines
    # Bit n is set if n mines can be placed.
    possible = 1 << mines.bit_count()
    for sweep in (yield from _sweeps(position, position.opened, budget)) or ():
        yield from sweep.count_by_mines(budget)
        elsewhere ^= sweep.cells
        before, possible = possible << sweep.fewest, 0
        for spare, ways in enumerate(sweep.by_mines):
            possible |= before << spare if ways else 0
    room = elsewhere.bit_count()
    while room:
        step = (room + 1) // 2
        possible |= possible << step
        room -= step
    return tuple(indices(possible))
