"""What a player can see."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..board import MAX_FILE_SIDE, Board
from ..grid import Grid, indices
from . import cell_numbers

_SYMBOLS = ".F?012345678"
_COVERED = str.maketrans(_SYMBOLS, "111000000000")
_FLAGGED = str.maketrans(_SYMBOLS, "010000000000")
_BINARY_DIGITS = [
    str.maketrans(_SYMBOLS, "000" + "".join(str(number >> digit & 1) for number in range(9)))
    for digit in range(4)
]


class PositionError(ValueError):
    """A view or mine count that is not of the right form."""


class ImpossibleError(ValueError):
    """A position that no arrangement of mines fits."""


class Constraint(NamedTuple):
    """The number at index `source` says that the mask `cells` holds exactly `mines` mines."""

    source: int
    cells: int
    mines: int


class Position(NamedTuple):
    """Masks on `grid`. Each `opened` cell's entry in `numbers` counts its `covered` mines."""

    grid: Grid
    mines: int
    covered: int
    opened: int
    numbers: cell_numbers.CellNumbers
    flags: int = 0

    @classmethod
    def from_view(cls, view: Sequence[str], mines: int) -> "Position":
        grid = _grid_of(view)
        if type(mines) is not int or mines < 0:
            raise PositionError(f"the mine count must be a whole number from 0, not {mines!r}")
        backwards = "0".join(view)[::-1]
        covered, flags, ones, twos, fours, eights = (
            int(backwards.translate(table), 2) for table in (_COVERED, _FLAGGED, *_BINARY_DIGITS)
        )
        return cls(grid, mines, covered, grid.full ^ covered, (ones, twos, fours, eights), flags)

    @classmethod
    def from_board(cls, board: Board, opened: int, unknown: int) -> "Position":
        """What is left to work out among the `unknown` cells, with `opened` open."""
        hidden = board.mine_mask & unknown
        numbers = cell_numbers.neighbours_in(board.grid, hidden)
        return cls(board.grid, hidden.bit_count(), unknown, opened, numbers)

    @property
    def frontier(self) -> int:
        """The open cells that touch a covered one."""
        return self.grid.dilate(self.covered) & self.opened

    def number(self, index: int) -> int:
        return cell_numbers.at(self.numbers, index)

    def showing(self, index: int, number: int) -> "Position":
        """This position with one more cell open."""
        cell = 1 << index
        return self._replace(
            covered=self.covered ^ cell,
            opened=self.opened | cell,
            numbers=cell_numbers.replaced(self.numbers, index, number),
            flags=self.flags & ~cell,
        )

    def constraint(self, index: int, unknown: int, mines: int) -> Constraint:
        """What one number says about the `unknown` cells, given the mask of known `mines`."""
        block = self.grid.block(index)
        cells = block & unknown
        missing = self.number(index) - (block & mines).bit_count()
        if not 0 <= missing <= cells.bit_count():
            raise unsatisfiable(self.grid, index)
        return Constraint(index, cells, missing)

    def constraints(self, mines: int = 0) -> list[Constraint]:
        """What each number still says, once the mask of known `mines` is taken off."""
        unknown = self.covered & ~mines
        sources = self.grid.dilate(unknown) & self.opened
        return [self.constraint(index, unknown, mines) for index in indices(sources)]

    def simplified(self) -> tuple[int, int, Iterator[Constraint]]:
        """The safe cells and mines that single numbers prove, and the constraints on the rest."""
        grid, unknown, mines = self.grid, self.covered, 0
        while True:
            unmet = cell_numbers.differing(self.numbers, cell_numbers.neighbours_in(grid, mines))
            roomy = cell_numbers.differing(
                self.numbers, cell_numbers.neighbours_in(grid, mines | unknown)
            )
            settled = grid.dilate(self.opened & ~(unmet & roomy)) & unknown
            if not settled:
                break
            mines |= grid.dilate(self.opened & ~roomy) & unknown
            unknown ^= settled
        constraints = (self.constraint(i, unknown, mines) for i in indices(self.opened & unmet))
        return self.covered ^ unknown ^ mines, mines, constraints


def unsatisfiable(grid: Grid, index: int) -> ImpossibleError:
    return ImpossibleError(f"no arrangement of mines fits the numbers around {grid.cell(index)}")


def _grid_of(view: Sequence[str]) -> Grid:
    is_list = isinstance(view, Sequence) and not isinstance(view, str)
    if not is_list or not all(isinstance(row, str) for row in view):
        raise PositionError("a view is a list of strings, one for each row")
    if not 1 <= len(view) <= MAX_FILE_SIDE or not 1 <= len(view[0]) <= MAX_FILE_SIDE:
        raise PositionError(f"a view has 1 to {MAX_FILE_SIDE} rows and columns")
    width = len(view[0])
    for y, row in enumerate(view):
        if len(row) != width:
            raise PositionError(f"row {y} has {len(row)} cells, but row 0 has {width}")
        if row.strip(_SYMBOLS):
            raise PositionError(f"row {y} may hold only '.', 'F', '?' and '0' to '8'")
    return Grid(width, len(view))
