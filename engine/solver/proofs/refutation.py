"""Small sets of numbers that rule out a cell being a mine, or being safe."""

from collections.abc import Callable, Iterator
from itertools import islice

from ...grid import Mask
from ...slices import Slices
from ..budget import Budget, BudgetError
from ..constraints import Constraint
from ..counting.components import components
from ..counting.sweep import Sweep

# Setting up a sweep costs about this much for each constraint, however few states it has.
_SETUP_STEPS = 30
_NEARBY_RINGS = 2


def cells_of(constraints: list[Constraint]) -> Mask:
    cells = 0
    for constraint in constraints:
        cells |= constraint.cells
    return cells


def _rings(cells: Mask, constraints: list[Constraint]) -> Iterator[list[Constraint]]:
    """The constraints on these cells, then those that overlap them, and so on outward."""
    while ring := [constraint for constraint in constraints if constraint.cells & cells]:
        yield ring
        constraints = [constraint for constraint in constraints if not constraint.cells & cells]
        cells = cells_of(ring)


def sweeps(constraints: list[Constraint], budget: Budget) -> Slices[list[Sweep]]:
    budget.spend(_SETUP_STEPS * len(constraints))
    found = []
    for component in (yield from components(constraints, budget)):
        found.append((yield from Sweep.of(component, budget)))
    return found


def certain(parts: list[Sweep]) -> tuple[Mask, Mask]:
    """The safe cells and the mines that some sweeps prove without the mine count."""
    safe = mines = 0
    for part in parts:
        more_safe, more_mines = part.certain()
        safe, mines = safe | more_safe, mines | more_mines
    return safe, mines


def contradict(constraints: list[Constraint], budget: Budget) -> Slices[bool]:
    """Whether no arrangement fits all of these, whatever the mine count."""
    return not all(sweep.count for sweep in (yield from sweeps(constraints, budget)))


def sweeps_nearby(constraints: list[Constraint], budget: Budget) -> Slices[list[Sweep]]:
    """Sweeps of each constraint's surroundings, as many as fit, for when the whole is too large."""
    found: list[Sweep] = []
    for constraint in constraints:
        try:
            budget.spend(len(constraints) // 4)
            rings = islice(_rings(constraint.cells, constraints), _NEARBY_RINGS)
            found += yield from sweeps([each for ring in rings for each in ring], budget)
        except BudgetError:
            break
    return found


def possible_totals(constraints: list[Constraint], unknown: Mask, budget: Budget) -> Slices[int]:
    """Bit n is set if the unknown cells can hold n mines in all under these constraints."""
    totals = (2 << (unknown & ~cells_of(constraints)).bit_count()) - 1
    for sweep in (yield from sweeps(constraints, budget)):
        if not sweep.count:
            return 0
        yield from sweep.count_by_mines(budget)
        before, totals = totals, 0
        for mines, count in enumerate(sweep.by_mines, sweep.fewest):
            if count:
                totals |= before << mines
    return totals


def against_numbers(
    supposed: Constraint, constraints: list[Constraint], budget: Budget
) -> Slices[list[Constraint]]:
    """A small subset of the constraints that still contradicts the supposition."""

    def refutes(chosen: list[Constraint]) -> Slices[bool]:
        return contradict([supposed, *chosen], budget)

    rings = _rings(supposed.cells, constraints)
    outward = yield from budget.gather(rings, len(constraints), len(constraints))
    nearest: list[Constraint] = []
    try:
        for ring in outward:
            nearest += ring
            if (yield from refutes(nearest)):
                break
    except BudgetError:
        return [constraint for ring in outward for constraint in ring]
    return (yield from _pruned(nearest, refutes))


def against_count(
    supposed: Constraint, constraints: list[Constraint], unknown: Mask, mines: int, budget: Budget
) -> Slices[list[Constraint]]:
    """A small subset that contradicts the supposition, given `mines` mines in the unknown cells."""

    def refutes(chosen: list[Constraint]) -> Slices[bool]:
        totals = yield from possible_totals([supposed, *chosen], unknown, budget)
        return not totals >> mines & 1

    # Numbers that cover many cells say the most about the total, so they are the last to go.
    return _pruned(sorted(constraints, key=lambda each: -each.cells.bit_count()), refutes)


def _pruned(
    constraints: list[Constraint], refutes: Callable[[list[Constraint]], Slices[bool]]
) -> Slices[list[Constraint]]:
    """Drop what is not needed, last first. Out of budget, the proof is longer but still sound."""
    for position in reversed(range(len(constraints))):
        shorter = constraints[:position] + constraints[position + 1 :]
        try:
            if (yield from refutes(shorter)):
                constraints = shorter
        except BudgetError:
            break
    return constraints
