"""Sets of cells as integers.

Cell (x, y) is bit `y * stride + x` of a mask. The stride is one more than the width: the unused bit
at the end of each row stops a sideways shift from spilling into the next row.

Under Pyodide an integer opens an empty area several times faster than a `set`. It also behaves the
same there as on a 64-bit server, where the order of a `set` could differ.
"""

from collections.abc import Iterable, Iterator

Cell = tuple[int, int]
# A set of cells, with one bit for each.
Mask = int
# The position of one cell's bit in a mask.
CellIndex = int

_FEW_BITS = 24


def indices(mask: Mask) -> Iterator[CellIndex]:
    """The positions of a mask's set bits, lowest first."""
    if mask.bit_count() > _FEW_BITS:
        # Clearing a bit copies the whole integer, so many bits are quicker to find in its text.
        digits = f"{mask:b}"[::-1]
        index = -1
        while (index := digits.find("1", index + 1)) >= 0:
            yield index
        return
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Grid:
    """The geometry of one board size."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        self.full = self.rectangle(0, 0, width, height)
        self._block = 0b111 | 0b111 << self.stride | 0b111 << 2 * self.stride

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def index(self, x: int, y: int) -> CellIndex:
        return y * self.stride + x

    def cell(self, index: CellIndex) -> Cell:
        y, x = divmod(index, self.stride)
        return x, y

    def bit(self, x: int, y: int) -> Mask:
        return 1 << y * self.stride + x

    def mask(self, cells: Iterable[Cell]) -> Mask:
        mask = 0
        for x, y in cells:
            mask |= self.bit(x, y)
        return mask

    def cells(self, mask: Mask) -> list[Cell]:
        """The cells of a mask in reading order."""
        return [self.cell(index) for index in indices(mask)]

    def rows(self, digits: str, symbols: dict[int, int]) -> list[str]:
        """Rows of symbols, from a number that has one digit for each bit of a mask."""
        text = digits.zfill(self.stride * self.height)[::-1].translate(symbols)
        return [text[start : start + self.width] for start in range(0, len(text), self.stride)]

    def rectangle(self, left: int, top: int, width: int, height: int) -> Mask:
        row = (1 << width) - 1
        return sum(row << self.index(left, y) for y in range(top, top + height))

    def block(self, index: CellIndex) -> Mask:
        """One cell and its neighbours."""
        return (self._block << index >> self.stride + 1) & self.full

    def dilate(self, mask: Mask) -> Mask:
        """These cells and all their neighbours."""
        wide = mask | mask << 1 | mask >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.full

    def groups(self, mask: Mask) -> Iterator[Mask]:
        """Split a mask into its 8-connected groups."""
        passed = 0
        while mask:
            # Dropping the rows that are done keeps the integers short on a large board.
            empty = ((mask & -mask).bit_length() - 1) // self.stride * self.stride
            mask, passed = mask >> empty, passed + empty
            group = mask & -mask
            while (grown := self.dilate(group) & mask) != group:
                group = grown
            yield group << passed
            mask ^= group
