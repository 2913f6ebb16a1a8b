"""What the numbers of a position say about its covered cells."""

from collections.abc import Iterator
from typing import NamedTuple

from ..cell_numbers import differing, neighbours_in
from ..grid import CellIndex, Grid, Mask, indices
from ..position import Position


class ImpossibleError(ValueError):
    """A position that no arrangement of mines fits."""


class Constraint(NamedTuple):
    """The number at `source` says that `cells` hold exactly this many `mines`."""

    source: CellIndex
    cells: Mask
    mines: int


def constraint_at(position: Position, index: CellIndex, unknown: Mask, mines: Mask) -> Constraint:
    """What one number says about the `unknown` cells, given the known `mines`."""
    block = position.grid.block(index)
    cells = block & unknown
    missing = position.number(index) - (block & mines).bit_count()
    if not 0 <= missing <= cells.bit_count():
        raise unsatisfiable(position.grid, index)
    return Constraint(index, cells, missing)


def constraints_of(position: Position, mines: Mask = 0) -> list[Constraint]:
    """What each number still says, once the known `mines` are taken off."""
    unknown = position.covered & ~mines
    sources = position.grid.dilate(unknown) & position.opened
    return [constraint_at(position, index, unknown, mines) for index in indices(sources)]


def simplified(position: Position) -> tuple[Mask, Mask, Iterator[Constraint]]:
    """The safe cells and mines that are known or that single numbers prove, and what is left."""
    grid, opened, numbers = position.grid, position.opened, position.numbers
    mines = position.known_mines
    unknown = position.covered ^ mines
    while True:
        unmet = differing(numbers, neighbours_in(grid, mines))
        roomy = differing(numbers, neighbours_in(grid, mines | unknown))
        settled = grid.dilate(opened & ~(unmet & roomy)) & unknown
        if not settled:
            break
        mines |= grid.dilate(opened & ~roomy) & unknown
        unknown ^= settled
    rest = (constraint_at(position, index, unknown, mines) for index in indices(opened & unmet))
    return position.covered ^ unknown ^ mines, mines, rest


def unsatisfiable(grid: Grid, index: CellIndex) -> ImpossibleError:
    return ImpossibleError(f"no arrangement of mines fits the numbers around {grid.cell(index)}")
