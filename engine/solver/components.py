"""Splitting constraints into independent parts, each in an order that is cheap to sweep."""

from collections.abc import Iterator
from typing import NamedTuple

from ..grid import indices
from .position import Constraint


class Group(NamedTuple):
    """Cells that touch the same constraints, and so are interchangeable."""

    cells: int
    size: int
    touched: tuple[int, ...]


class Component(NamedTuple):
    """Groups linked by shared constraints. `touched` indexes into `constraints`."""

    groups: list[Group]
    constraints: list[Constraint]

    @property
    def cells(self) -> int:
        return sum(group.cells for group in self.groups)

    @property
    def members(self) -> list[Constraint]:
        used = {number for group in self.groups for number in group.touched}
        return [self.constraints[number] for number in sorted(used)]


def components(constraints: list[Constraint]) -> Iterator[Component]:
    waiting: list[list[Group]] = [[] for _ in constraints]
    for group in _groups(constraints):
        for number in group.touched:
            waiting[number].append(group)
    for number in range(len(constraints)):
        if waiting[number]:
            yield Component(_ordered(number, waiting), constraints)


def _groups(constraints: list[Constraint]) -> list[Group]:
    touching: dict[int, tuple[int, ...]] = {}
    for number, constraint in enumerate(constraints):
        for index in indices(constraint.cells):
            touching[index] = (*touching.get(index, ()), number)
    masks: dict[tuple[int, ...], int] = {}
    for index, touched in touching.items():
        masks[touched] = masks.get(touched, 0) | 1 << index
    return [Group(cells, cells.bit_count(), touched) for touched, cells in masks.items()]


def _ordered(first: int, waiting: list[list[Group]]) -> list[Group]:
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
        for group in tuple(waiting[min(begun, key=cost)]):
            order.append(group)
            for number in group.touched:
                waiting[number].remove(group)
                if waiting[number]:
                    begun[number] = None
                else:
                    begun.pop(number, None)
    return order
