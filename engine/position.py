"""What a player can see: each cell's face, and the mine count. It does not hold the mines.

>>> position = Position.from_view(["F.", "11"], 1)
>>> position.face(0, 0), position.face(1, 1), position.mines_left
('flag', '1', 0)
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from . import cell_numbers
from .board import MAX_FILE_SIDE, Board
from .cell_numbers import CellNumbers
from .grid import CellIndex, Grid, Mask

Status = Literal["playing", "won", "lost"]

_SYMBOLS = ".F?@012345678"
_COVERED = str.maketrans(_SYMBOLS, "1111000000000")
_FLAGGED = str.maketrans(_SYMBOLS, "0101000000000")
_QUESTIONED = str.maketrans(_SYMBOLS, "0010000000000")
_HIT = str.maketrans(_SYMBOLS, "0001000000000")
_BINARY_DIGITS = [
    str.maketrans(_SYMBOLS, "0000" + "".join(str(number >> digit & 1) for number in range(9)))
    for digit in range(4)
]
_HEXADECIMAL_TO_SYMBOLS = str.maketrans("abcf", ".F?@")


class PositionError(ValueError):
    """A view or mine count that is not of the right form."""


class Position(NamedTuple):
    """Each `opened` cell's entry in `numbers` counts its `covered` mines.

    Flags and question marks lie on covered cells. Of what follows `flags`, the solver reads only
    `known_mines`.
    """

    grid: Grid
    mines: int
    covered: Mask
    opened: Mask
    numbers: CellNumbers
    flags: Mask = 0
    questions: Mask = 0
    status: Status = "playing"
    # A loss shows every mine.
    shown_mines: Mask = 0
    # The mines that went off. Where play goes on, they are among the flags too.
    exploded: Mask = 0

    @classmethod
    def from_view(cls, view: Sequence[str], mines: int) -> "Position":
        """Read rows of `.`, `F`, `?`, `@` and digits. No arrangement of mines need fit them."""
        grid = _grid_of(view)
        if type(mines) is not int or mines < 0:
            raise PositionError(f"the mine count must be a whole number from 0, not {mines!r}")
        backwards = "0".join(view)[::-1]
        covered, flags, questions, hit, ones, twos, fours, eights = (
            int(backwards.translate(table), 2)
            for table in (_COVERED, _FLAGGED, _QUESTIONED, _HIT, *_BINARY_DIGITS)
        )
        numbers = ones, twos, fours, eights
        return cls(
            grid, mines, covered, grid.full ^ covered, numbers, flags, questions, exploded=hit
        )

    @classmethod
    def from_board(cls, board: Board, opened: Mask, unknown: Mask) -> "Position":
        """What is left to work out among the `unknown` cells, with `opened` open."""
        hidden = board.mine_mask & unknown
        numbers = cell_numbers.neighbours_in(board.grid, hidden)
        return cls(board.grid, hidden.bit_count(), unknown, opened, numbers)

    @property
    def size(self) -> tuple[int, int]:
        return self.grid.width, self.grid.height

    @property
    def mines_left(self) -> int:
        """The counter a player sees. It goes below zero with too many flags."""
        return self.mines - self.flags.bit_count()

    @property
    def known_mines(self) -> Mask:
        """The mines that were hit while play went on. Unlike other flags, they need no proof."""
        return self.exploded & self.flags

    @property
    def frontier(self) -> Mask:
        """The open cells that touch a covered one."""
        return self.grid.dilate(self.covered) & self.opened

    def is_open(self, x: int, y: int) -> bool:
        return bool(self.opened & self.grid.bit(x, y))

    def number(self, index: CellIndex) -> int:
        return cell_numbers.at(self.numbers, index)

    def face(self, x: int, y: int) -> str:
        """What a cell shows: `covered`, `flag`, `question`, `exploded` or a digit.

        After a loss also `mine` and `wrong-flag`.
        """
        index = self.grid.index(x, y)
        bit = 1 << index
        if self.opened & bit:
            return str(cell_numbers.at(self.numbers, index))
        if self.exploded & bit:
            return "exploded"
        if self.flags & bit:
            return "wrong-flag" if self.status == "lost" and not self.shown_mines & bit else "flag"
        if self.shown_mines & bit:
            return "mine"
        return "question" if self.questions & bit else "covered"

    def view(self) -> list[str]:
        """Rows of `.`, `F`, `?` and digits, with `@` for a known mine. A loss shows no mines."""
        # Each cell becomes a hexadecimal digit: its number, or a, b, c or f for `.`, `F`, `?`, `@`.
        ones, twos, fours, eights = (digit & self.opened for digit in self.numbers)
        digits = (
            _spread(ones | self.flags)
            | _spread(twos | self.covered ^ self.questions) << 1
            | _spread(fours | self.questions | self.known_mines) << 2
            | _spread(eights | self.covered) << 3
        )
        return self.grid.rows(f"{digits:x}", _HEXADECIMAL_TO_SYMBOLS)

    def next_mark(self, x: int, y: int, question_marks: bool) -> str:
        """The kind of move that takes a cell one step round covered, flag and question mark."""
        bit = self.grid.bit(x, y)
        if self.flags & bit:
            return "question" if question_marks else "clear"
        return "clear" if self.questions & bit else "flag"

    def showing(self, index: CellIndex, number: int) -> "Position":
        """This position with one more cell open."""
        cell = 1 << index
        return self._replace(
            covered=self.covered ^ cell,
            opened=self.opened | cell,
            numbers=cell_numbers.replaced(self.numbers, index, number),
            flags=self.flags & ~cell,
            questions=self.questions & ~cell,
        )


def _spread(mask: Mask) -> int:
    """The number with a hexadecimal digit, 0 or 1, for each bit of the mask."""
    return int(f"{mask:b}", 16)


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
            raise PositionError(f"row {y} may hold only '.', 'F', '?', '@' and '0' to '8'")
    return Grid(width, len(view))
