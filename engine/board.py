"""Where the mines are."""

from collections.abc import Sequence
from functools import cached_property

from .cell_numbers import CellNumbers, neighbours_in
from .grid import Grid, Mask

MAX_FILE_SIDE = 255

_TO_BITS = str.maketrans("*.", "10")
_FROM_BITS = str.maketrans("10", "*.")


class BoardError(ValueError):
    """Rows that do not describe a board."""


class Board:
    """A minefield that never changes. `mine_mask`, `safe` and `zeros` are masks on `grid`."""

    def __init__(self, grid: Grid, mine_mask: Mask) -> None:
        self.grid = grid
        self.width = grid.width
        self.height = grid.height
        self.mine_mask = mine_mask
        self.mines = mine_mask.bit_count()
        self.safe = grid.full & ~mine_mask
        self.zeros = grid.full & ~grid.dilate(mine_mask)

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "Board":
        """Read rows of `*` (mine) and `.` (safe)."""
        if isinstance(rows, str) or not all(isinstance(row, str) for row in rows):
            raise BoardError("a board is a list of strings, one for each row")
        if not 1 <= len(rows) <= MAX_FILE_SIDE or not 1 <= len(rows[0]) <= MAX_FILE_SIDE:
            raise BoardError(f"a board has 1 to {MAX_FILE_SIDE} rows and columns")
        width = len(rows[0])
        for y, row in enumerate(rows):
            if len(row) != width:
                raise BoardError(f"row {y} has {len(row)} cells, but row 0 has {width}")
            if row.strip("*."):
                raise BoardError(f"row {y} may hold only '*' and '.'")
        bits = "0".join(rows).translate(_TO_BITS)
        return cls(Grid(width, len(rows)), int(bits[::-1], 2))

    @cached_property
    def numbers(self) -> CellNumbers:
        """Every safe cell's number. Most of the boards that a search deals never need them."""
        return neighbours_in(self.grid, self.mine_mask)

    def rows(self) -> list[str]:
        return self.grid.rows(f"{self.mine_mask:b}", _FROM_BITS)

    def is_mine(self, x: int, y: int) -> bool:
        return bool(self.mine_mask & self.grid.bit(x, y))

    def number(self, x: int, y: int) -> int:
        """How many mines touch this safe cell."""
        return (self.mine_mask & self.grid.block(self.grid.index(x, y))).bit_count()

    def flood(self, start: Mask, shut: Mask) -> Mask:
        """The cells that open when the safe cells in `start` do; those in `shut` block the way."""
        opened = edge = start
        while edge := edge & self.zeros:
            edge = self.grid.dilate(edge) & ~(opened | shut)
            opened |= edge
        return opened

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"Board.from_rows({self.rows()!r})"

    def __str__(self) -> str:
        return "\n".join(self.rows())

    def _repr_svg_(self) -> str:
        from .drawing import as_svg

        return as_svg(self.grid, self._face)

    def _face(self, x: int, y: int) -> str:
        return "mine" if self.is_mine(x, y) else str(self.number(x, y))

    def _identity(self) -> tuple[int, int, Mask]:
        return self.width, self.height, self.mine_mask
