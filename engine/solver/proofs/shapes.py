"""The arguments from two to four numbers that players know by name.

They are found from which cells the numbers share and how many mines each still needs, so it makes
no difference how one is turned, or how many known mines its numbers touch.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from ...grid import Grid, Mask, indices
from ...position import Position
from ..constraints import Constraint

ALL_MINES, ALL_SAFE = "all mines", "all safe"
HOLE, CHAIN, MINE_COUNTING = "hole", "chain", "mine counting"


class Shape(NamedTuple):
    """The cells that these numbers settle between them."""

    name: str
    numbers: tuple[Constraint, ...]
    safe: Mask
    mines: Mask

    @property
    def clues(self) -> Mask:
        return sum(1 << number.source for number in self.numbers)


def one_number_shapes(numbers: list[Constraint]) -> Iterator[Shape]:
    for number in numbers:
        if number.cells and not number.mines:
            yield Shape(ALL_SAFE, (number,), number.cells, 0)
        elif number.cells and number.mines == number.cells.bit_count():
            yield Shape(ALL_MINES, (number,), 0, number.cells)


def shapes(position: Position, numbers: list[Constraint]) -> list[Shape]:
    """Every named shape among these numbers. A shape comes before the simpler ones inside it."""
    overlaps = _overlaps(position.grid, numbers)
    pairs = list(_pairs(overlaps))
    one_twos = [pair for pair in pairs if pair.name == "1-2"]
    return [
        *_double_one_twos(position.grid, one_twos),
        *(pair._replace(name=form) for pair in pairs if (form := _form_of(position, pair))),
        *pairs,
        *_three_round_a_corner(overlaps),
    ]


def _overlaps(grid: Grid, numbers: list[Constraint]) -> dict[Constraint, list[Constraint]]:
    """For each number that settles nothing alone, the others that share cells with it."""
    unsettled = {each.source: each for each in numbers if 0 < each.mines < each.cells.bit_count()}
    sources = sum(1 << source for source in unsettled)
    return {
        number: [unsettled[i] for i in indices(grid.dilate(number.cells) & sources ^ 1 << source)]
        for source, number in unsettled.items()
    }


def _pairs(overlaps: dict[Constraint, list[Constraint]]) -> Iterator[Shape]:
    """One number needs more mines than the other by just as many as it has cells of its own."""
    for more, others in overlaps.items():
        for fewer in others:
            mines, safe = more.cells & ~fewer.cells, fewer.cells & ~more.cells
            if more.mines - fewer.mines == mines.bit_count() and mines | safe:
                numbers = (fewer, more) if mines else (more, fewer)
                yield Shape(f"{fewer.mines}-{more.mines}", numbers, safe, mines)


def _form_of(position: Position, pair: Shape) -> str | None:
    """The name that a pair also has where its cells do not lie along one straight wall."""
    first, second = pair.numbers
    shared, stride = first.cells & second.cells, position.grid.stride
    between = shared << 1 & shared >> 1 | shared << stride & shared >> stride
    if between >> second.source & 1 and not pair.mines:
        return HOLE
    columns, rows = zip(*position.grid.cells(first.cells | second.cells), strict=True)
    is_bent = len(set(columns)) > 1 and len(set(rows)) > 1
    return f"{pair.name} corner" if is_bent and pair.name in ("1-1", "1-2") else None


def _double_one_twos(grid: Grid, one_twos: list[Shape]) -> Iterator[Shape]:
    """Two 1-2s, each of which finds the mine that the other's 1 needs."""
    for left, right in combinations(one_twos, 2):
        (left_one, left_two), (right_one, right_two) = left.numbers, right.numbers
        if not (
            left.mines & right_one.cells & right_two.cells
            and right.mines & left_one.cells & left_two.cells
        ):
            continue
        numbers = tuple(dict.fromkeys((left_one, left_two, right_two, right_one)))
        name = "-".join(str(number.mines) for number in numbers)
        strides = {abs(one.source - other.source) for one, other in pairwise(numbers)}
        in_a_row = strides in ({1}, {grid.stride})
        mines = left.mines | right.mines
        safe = (left_one.cells | right_one.cells) & ~mines
        yield Shape(name if in_a_row else f"{name} corner", numbers, safe, mines)


def _three_round_a_corner(overlaps: dict[Constraint, list[Constraint]]) -> Iterator[Shape]:
    """A number with an arm on either side, and another number that watches each arm."""
    for middle, others in overlaps.items():
        watching = [other for other in others if (other.cells & middle.cells).bit_count() > 1]
        for left, right in combinations(watching, 2):
            if left.cells & right.cells & middle.cells:
                continue
            numbers, arms = (left, middle, right), left.cells | right.cells
            corner, ends = middle.cells & ~arms, arms & ~middle.cells
            needs = left.mines, middle.mines, right.mines
            ends_each = {(side.cells & ends).bit_count() for side in (left, right)}
            if needs == (1, 3, 1) and corner.bit_count() == 1:
                yield Shape("1-3-1 corner", numbers, ends, corner)
            elif needs == (2, 2, 2) and ends_each == {1} and corner:
                yield Shape("2-2-2 corner", numbers, corner, ends)
