"""Choices that no number will ever settle, and places where one may yet arise.

Take two sets of cells, such as two neighbours, where either set could hold the mines and the other
be safe. The cells that touch more of one set than of the other are its witnesses: only their
numbers can tell the two ways apart. If every witness is a mine, it is a 50/50.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ...cell_numbers import differing, neighbours_in
from ...grid import Grid, Mask, indices
from ...slices import Slices
from ..budget import STEPS_FOR_A_CELL, Budget
from ..counting.arrangements import Arrangements
from ..counting.odds import Odds

# With more witnesses than this, they are too seldom all mines to matter.
_MOST_WITNESSES = 2
_STEPS_PER_SHAPE = 4


class Swap(NamedTuple):
    """The two sets, and their witnesses that may or may not be mines."""

    one: Mask
    other: Mask
    witnesses: Mask

    @property
    def cells(self) -> Mask:
        return self.one | self.other

    def ways(self, arrangements: Arrangements, budget: Budget) -> Slices[int]:
        """How many arrangements make it a 50/50 with the mines in `one`. `other` has as many."""
        found = yield from arrangements.given(
            budget, safe=self.other, mines=self.one | self.witnesses
        )
        return found.count if found else 0


def swaps(odds: Odds, cells: Mask, budget: Budget) -> Slices[list[Swap]]:
    """The swaps that involve one of these cells and could be a 50/50.

    Such a swap has no open or safe witness, and only a few unknown ones.
    """
    grid, unknown = odds.position.grid, odds.unknown
    found: dict[Mask, Swap] = {}
    for one, other in chain(_chains(odds), _shapes(odds, cells)):
        if budget.ends_slice(2 * STEPS_FOR_A_CELL):
            yield budget.share_spent
        if not (one | other) & cells:
            continue
        budget.spend(_STEPS_PER_SHAPE)
        uneven = differing(neighbours_in(grid, one), neighbours_in(grid, other))
        witnesses = uneven & grid.full & ~(one | other | odds.mines)
        if not witnesses & ~unknown and witnesses.bit_count() <= _MOST_WITNESSES:
            found[one | other] = Swap(one, other, witnesses)
    return list(found.values())


def unavoidable(odds: Odds, found: list[Swap], budget: Budget) -> Slices[Mask]:
    """The cells that are mines only as one side of a 50/50, so that opening one costs nothing."""
    arrangements = odds.arrangements
    cells = 0
    for swap in found:
        if not swap.witnesses and (ways := (yield from swap.ways(arrangements, budget))):
            chance = ways / arrangements.count
            cells |= sum(1 << index for index in indices(swap.cells) if odds.risk(index) == chance)
    return cells


def _shapes(odds: Odds, near: Mask) -> Iterator[tuple[Mask, Mask]]:
    """Two neighbours in a row or column, and the diagonals of a square, where few can witness."""
    grid, unknown = odds.position.grid, odds.unknown
    beside_numbers = unknown & ~odds.arrangements.elsewhere
    hemmed_in = grid.dilate(odds.mines | _corners(grid))
    for index in indices(grid.dilate(hemmed_in | beside_numbers) & grid.dilate(near) & unknown):
        cell = 1 << index
        right, below = cell << 1 & unknown, cell << grid.stride & unknown
        for other in (right, below):
            if other and (cell | other) & hemmed_in:
                yield cell, other
        across = below << 1 & unknown
        if right and across and (cell | right | below | across) & beside_numbers:
            yield cell | across, right | below


def _chains(odds: Odds) -> Iterator[tuple[Mask, Mask]]:
    """Cells linked by numbers that each need one mine in two cells, split into alternate ones."""
    links = [cells for _, cells, _ in odds.arrangements.constraints if cells.bit_count() == 2]
    while links:
        link = links.pop()
        one = link & -link
        other = link ^ one
        while joining := [link for link in links if link & (one | other)]:
            for link in joining:
                links.remove(link)
                if link & one:
                    other |= link & ~one
                else:
                    one |= link & ~other
        if one.bit_count() == other.bit_count():
            yield one, other


def _corners(grid: Grid) -> Mask:
    return grid.mask((x, y) for x in (0, grid.width - 1) for y in (0, grid.height - 1))
