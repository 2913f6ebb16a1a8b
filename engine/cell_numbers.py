"""A number from 0 to 8 for every cell at once, as four masks: one for each binary digit."""

from .grid import CellIndex, Grid, Mask

CellNumbers = tuple[Mask, Mask, Mask, Mask]


def neighbours_in(grid: Grid, cells: Mask) -> CellNumbers:
    """How many of these cells touch each cell. One of them counts itself too."""
    left, right, stride = cells << 1, cells >> 1, grid.stride
    row_ones, row_twos = _add(left, cells, right)
    ones, carry = _add(row_ones << stride, row_ones, row_ones >> stride)
    twos, fours = _add(row_twos << stride, row_twos, row_twos >> stride)
    more_fours = twos & carry
    return ones, twos ^ carry, fours ^ more_fours, fours & more_fours


def differing(one: CellNumbers, other: CellNumbers) -> Mask:
    """The mask of cells where two sets of numbers disagree."""
    return one[0] ^ other[0] | one[1] ^ other[1] | one[2] ^ other[2] | one[3] ^ other[3]


def at(numbers: CellNumbers, index: CellIndex) -> int:
    ones, twos, fours, eights = numbers
    return (
        (ones >> index & 1)
        + (twos >> index & 1) * 2
        + (fours >> index & 1) * 4
        + (eights >> index & 1) * 8
    )


def lowest(numbers: CellNumbers, cells: Mask) -> Mask:
    """The mask of those of these cells that have the lowest number."""
    for digit in reversed(numbers):
        cells = cells & ~digit or cells
    return cells


def replaced(numbers: CellNumbers, index: CellIndex, number: int) -> CellNumbers:
    """The same numbers, but for one cell's."""
    ones, twos, fours, eights = (
        mask & ~(1 << index) | (number >> digit & 1) << index for digit, mask in enumerate(numbers)
    )
    return ones, twos, fours, eights


def _add(first: Mask, second: Mask, third: Mask) -> tuple[Mask, Mask]:
    """A full adder in every bit: the sums and the carries."""
    partial = first ^ second
    return partial ^ third, first & second | partial & third
