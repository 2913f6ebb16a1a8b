"""The chance of a mine in each covered cell, as a heat map."""

import math
from bisect import bisect_right
from typing import NamedTuple

from engine import Game
from engine.grid import Cell
from engine.solver import BudgetError, probabilities

# The lowest percentage of each heat. The first and the last are the certainties.
HEATS = (0, 1, 15, 30, 50, 100)


class Odds(NamedTuple):
    """In whole percent."""

    beside_numbers: dict[Cell, int]
    # The cells that no number touches all have the same chance.
    other_cells: list[Cell]
    elsewhere: int | None

    def nearest_figure(self, cell: Cell) -> Cell:
        return min(self.beside_numbers, key=lambda other: math.dist(cell, other), default=cell)

    def of_every_cell(self) -> dict[Cell, int]:
        return self.beside_numbers | dict.fromkeys(self.other_cells, self.elsewhere or 0)


def odds_of(game: Game) -> Odds | None:
    """None if the position is too much to count."""
    try:
        risks = probabilities(game.view(), game.board.mines)
    except BudgetError:
        return None

    def percent(cell: Cell) -> int:
        return whole_percent(risks[cell[1] * game.board.width + cell[0]] or 0)

    grid, near = game.grid, game.grid.dilate(game.opened)
    others = grid.cells(grid.full & ~near)
    beside = {cell: percent(cell) for cell in grid.cells(near & ~game.opened)}
    return Odds(beside, others, percent(others[0]) if others else None)


def whole_percent(risk: float) -> int:
    """0 and 100 are kept for certainty."""
    return int(risk * 100) if risk in (0, 1) else max(1, min(99, round(risk * 100)))


def heat_of(percent: int) -> int:
    return bisect_right(HEATS, percent) - 1


def heat_labels() -> list[str]:
    """The percentages that each heat stands for."""
    ends = [*(start - 1 for start in HEATS[1:]), HEATS[-1]]
    return [
        str(start) if start == end else f"{start}–{end}"
        for start, end in zip(HEATS, ends, strict=True)
    ]
