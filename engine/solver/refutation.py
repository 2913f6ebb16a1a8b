"""Small sets of numbers that rule out a cell being a mine, or being safe."""

from collections.abc import Callable, Iterator
from itertools import islice

from .budget import Budget, BudgetError
from .components import components
from .position import Constraint
from .sweep import Sweep

# Setting up a sweep costs about this much for each constraint, however few states it has.
_SETUP_STEPS = 30
_NEARBY_RINGS = 2


def cells_of(constraints: list[Constraint]) -> int:
    cells = 0
    for constraint in constraints:
        cells |= constraint.cells
    return cells


def _rings(cells: int, constraints: list[Constraint]) -> Iterator[list[Constraint]]:
    """The constraints on these cells, then those that overlap them, and so on outward."""
    while ring := [constraint for constraint in constraints if constraint.cells & cells]:
        yield ring
        constraints = [constraint for constraint in constraints if not constraint.cells & cells]
        cells = cells_of(ring)


def sweeps(constraints: list[Constraint], budget: Budget) -> list[Sweep]:
    budget.spend(_SETUP_STEPS * len(constraints))
    return [Sweep(component, budget) for component in components(constraints)]


def certain(parts: list[Sweep]) -> tuple[int, int]:
    """The masks of safe cells and of mines that some sweeps prove without the mine count."""
    safe = mines = 0
    for part in parts:
        more_safe, more_mines = part.certain()
        safe, mines = safe | more_safe, mines | more_mines
    return safe, mines


def contradict(constraints: list[Constraint], budget: Budget) -> bool:
    """Whether no arrangement fits all of these, whatever the mine count."""
    return not all(sweep.count for sweep in sweeps(constraints, budget))


def sweeps_nearby(constraints: list[Constraint], budget: Budget) -> list[Sweep]:
    """Sweeps of each constraint's surroundings, as many as fit, for when the whole is too large."""
    found = []
    for constraint in constraints:
        try:
            budget.spend(len(constraints) // 4)
            rings = islice(_rings(constraint.cells, constraints), _NEARBY_RINGS)
            found += sweeps([each for ring in rings for each in ring], budget)
        except BudgetError:
            break
    return found


def possible_totals(constraints: list[Constraint], unknown: int, budget: Budget) -> int:
    """Bit n is set if the unknown cells can hold n mines in all under these constraints."""
    totals = (2 << (unknown & ~cells_of(constraints)).bit_count()) - 1
    for sweep in sweeps(constraints, budget):
        if not sweep.count:
            return 0
        before, totals = totals, 0
        for mines, count in enumerate(sweep.by_mines(budget), sweep.fewest):
            if count:
                totals |= before << mines
    return totals


def against_numbers(
    supposed: Constraint, constraints: list[Constraint], budget: Budget
) -> list[Constraint]:
    """Few of the constraints, which together are known to contradict what is supposed."""

    def refutes(chosen: list[Constraint]) -> bool:
        return contradict([supposed, *chosen], budget)

    outward = list(_rings(supposed.cells, constraints))
    nearest: list[Constraint] = []
    try:
        for ring in outward:
            nearest += ring
            if refutes(nearest):
                break
    except BudgetError:
        return [constraint for ring in outward for constraint in ring]
    return _pruned(nearest, refutes)


def against_count(
    supposed: Constraint, constraints: list[Constraint], unknown: int, mines: int, budget: Budget
) -> list[Constraint]:
    """Few of the constraints, which with `mines` mines among the unknown cells contradict it."""

    def refutes(chosen: list[Constraint]) -> bool:
        return not possible_totals([supposed, *chosen], unknown, budget) >> mines & 1

    # Numbers that cover many cells say the most about the total, so they are the last to go.
    return _pruned(sorted(constraints, key=lambda each: -each.cells.bit_count()), refutes)


def _pruned(
    constraints: list[Constraint], refutes: Callable[[list[Constraint]], bool]
) -> list[Constraint]:
    """Drop what is not needed, last first. Out of budget, the proof is longer but still sound."""
    for position in reversed(range(len(constraints))):
        shorter = constraints[:position] + constraints[position + 1 :]
        try:
            if refutes(shorter):
                constraints = shorter
        except BudgetError:
            break
    return constraints
