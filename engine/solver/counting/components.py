"""Splitting constraints into independent parts, each in an order that is cheap to sweep."""

from typing import NamedTuple

from ...grid import CellIndex, Mask, indices
from ...slices import Slices
from ..budget import STEPS_FOR_A_CELL, Budget
from ..constraints import Constraint

_STEPS_TO_COMPARE = 4


class Group(NamedTuple):
    """Cells that touch the same constraints, and so are interchangeable."""

    cells: Mask
    size: int
    touched: tuple[int, ...]


class Component(NamedTuple):
    """Groups linked by shared constraints. `touched` indexes into `constraints`."""

    groups: list[Group]
    constraints: list[Constraint]

    @property
    def cells(self) -> Mask:
        return sum(group.cells for group in self.groups)

    @property
    def members(self) -> list[Constraint]:
        used = {number for group in self.groups for number in group.touched}
        return [self.constraints[number] for number in sorted(used)]


def components(constraints: list[Constraint], budget: Budget) -> Slices[list[Component]]:
    """It spends nothing of the budget, which only says when to yield."""
    waiting: list[list[Group]] = [[] for _ in constraints]
    for group in (yield from _groups(constraints, budget)):
        for number in group.touched:
            waiting[number].append(group)
    found = []
    for number in range(len(constraints)):
        if waiting[number]:
            found.append(Component((yield from _ordered(number, waiting, budget)), constraints))
    return found


def _groups(constraints: list[Constraint], budget: Budget) -> Slices[list[Group]]:
    touching: dict[CellIndex, tuple[int, ...]] = {}
    for number, constraint in enumerate(constraints):
        own = (number,)
        for index in indices(constraint.cells):
            touching[index] = touching.get(index, ()) + own
        if budget.ends_slice(STEPS_FOR_A_CELL):
            yield budget.share_spent
    masks: dict[tuple[int, ...], Mask] = {}
    for index, touched in touching.items():
        masks[touched] = masks.get(touched, 0) | 1 << index
    return [Group(cells, cells.bit_count(), touched) for touched, cells in masks.items()]


def _ordered(first: int, waiting: list[list[Group]], budget: Budget) -> Slices[list[Group]]:
    """Take one component's groups out of `waiting`, keeping few constraints half done at a time.

    A sweep's cost is exponential in that number, so the next constraint to finish is the one that
    begins the fewest others.
    """
    order = []
    begun = {first: None}

    def cost(number: int) -> tuple[int, int]:
        groups = waiting[number]
        fresh = {other for group in groups for other in group.touched if other not in begun}
        return len(fresh), len(groups)

    while begun:
        if budget.ends_slice(_STEPS_TO_COMPARE * len(begun)):
            yield budget.share_spent
        cheapest = min(begun, key=cost) if len(begun) > 1 else next(iter(begun))
        for group in tuple(waiting[cheapest]):
            order.append(group)
            for number in group.touched:
                waiting[number].remove(group)
                if waiting[number]:
                    begun[number] = None
                else:
                    begun.pop(number, None)
    return order
