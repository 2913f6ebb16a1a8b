"""The chance of a mine in each covered cell, as a heat map."""

import math
from bisect import bisect_right
from typing import NamedTuple

from engine.grid import Cell
from engine.position import Position
from engine.slices import Slices, finish
from engine.solver.budget import DEFAULT_STEPS, Budget, BudgetError
from engine.solver.counting.odds import Odds
from ui.learn.advice.advice import whole_percent

# The lowest percentage of each heat. The first and the last are the certainties.
HEATS = (0, 1, 15, 30, 50, 100)


class HeatMap(NamedTuple):
    """In whole percent."""

    beside_numbers: dict[Cell, int]
    # The cells that no number touches all have the same chance.
    other_cells: list[Cell]
    elsewhere: int | None

    def figures_from(self, cell: Cell, position: Position) -> list[Cell]:
        """The unflagged cells with a figure, the nearest to this one first."""
        seen = (
            each for each in self.beside_numbers if not position.flags & position.grid.bit(*each)
        )
        return sorted(seen, key=lambda other: (math.dist(cell, other), other[::-1]))

    def of_every_cell(self) -> dict[Cell, int]:
        return self.beside_numbers | dict.fromkeys(self.other_cells, self.elsewhere or 0)


def heat_map_of(position: Position) -> HeatMap | None:
    """None if the position is too much to count."""
    return finish(heat_map_in_slices(position))


def heat_map_in_slices(position: Position) -> Slices[HeatMap | None]:
    grid, near = position.grid, position.grid.dilate(position.opened) | position.known_mines
    if not near & position.covered & ~position.flags:
        # Every cell beside a number is flagged, so the choice lies among the others.
        near = grid.full
    try:
        odds = yield from Odds.of(position, Budget(DEFAULT_STEPS))
    except BudgetError:
        return None
    beside = {grid.cell(index): whole_percent(risk) for index, risk in odds.by_index(near)}
    yield 1.0
    others = grid.cells(grid.full & ~near)
    elsewhere = whole_percent(odds.risk(grid.index(*others[0]))) if others else None
    yield 1.0
    return HeatMap(beside, others, elsewhere)


def heat_of(percent: int) -> int:
    return bisect_right(HEATS, percent) - 1


def heat_labels() -> list[str]:
    """The percentages that each heat stands for."""
    ends = [*(start - 1 for start in HEATS[1:]), HEATS[-1]]
    return [
        str(start) if start == end else f"{start}–{end}"
        for start, end in zip(HEATS, ends, strict=True)
    ]
