"""What a player can see."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.board import MAX_FILE_SIDE, Board
from engine.grid import Grid, indices

_SYMBOLS = ".F?012345678"
_COVERED = str.maketrans(_SYMBOLS, "111000000000")
_FLAGGED = str.maketrans(_SYMBOLS, "010000000000")
_POSITIVE = str.maketrans(_SYMBOLS, "000011111111")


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
    """`numbers` maps the index of each open cell beside a covered one to what it shows."""

    grid: Grid
    mines: int
    covered: int
    numbers: dict[int, int]
    flags: int = 0

    @classmethod
    def from_view(cls, view: Sequence[str], mines: int) -> "Position":
        grid = _grid_of(view)
        if type(mines) is not int or mines < 0:
            raise PositionError(f"the mine count must be a whole number from 0, not {mines!r}")
        text = "0".join(view)
        backwards = text[::-1]
        covered = int(backwards.translate(_COVERED), 2)
        near_covered = grid.dilate(covered)
        if stranded := int(backwards.translate(_POSITIVE), 2) & ~near_covered:
            raise unsatisfiable(grid, next(indices(stranded)))
        numbers = {index: int(text[index]) for index in indices(near_covered & ~covered)}
        return cls(grid, mines, covered, numbers, int(backwards.translate(_FLAGGED), 2))

    @classmethod
    def from_board(cls, board: Board, opened: int, known: int) -> "Position":
        """The position with `opened` open, less the `known` cells, which are already worked out."""
        grid = board.grid
        unknown = grid.full & ~known
        hidden = board.mine_mask & unknown
        numbers = {
            index: (grid.block(index) & hidden).bit_count()
            for index in indices(grid.dilate(unknown) & opened)
        }
        return cls(grid, hidden.bit_count(), unknown, numbers)

    def constraints(self) -> list[Constraint]:
        block = self.grid.block
        return [
            Constraint(index, block(index) & self.covered, number)
            for index, number in self.numbers.items()
        ]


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
