"""What the flags around an open number say about it."""

from engine.cell_numbers import differing, neighbours_in
from engine.grid import Cell, Mask
from engine.position import Position


def certain_mines(position: Position, number: Cell) -> list[Cell]:
    """The number's neighbours that have no flag yet, if all its covered ones must be mines."""
    grid, index = position.grid, position.grid.index(*number)
    covered = grid.block(index) & position.covered
    if not position.is_open(*number) or covered.bit_count() != position.number(index):
        return []
    return grid.cells(covered & ~position.flags)


def finished_numbers(position: Position) -> Mask:
    """The numbers that have just their own flags and open cells around them, until the end."""
    if position.status != "playing":
        return 0
    grid, flags = position.grid, position.flags
    beside_work = grid.dilate(position.covered & ~flags)
    miscounted = differing(position.numbers, neighbours_in(grid, flags))
    return position.opened & grid.dilate(flags) & ~(beside_work | miscounted)
