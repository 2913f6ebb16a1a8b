"""A position that can be asked what would follow if a cell showed some number."""

from collections.abc import Sequence
from copy import copy

from ...grid import Cell, CellIndex
from ...position import Position, PositionError
from ...slices import finish
from ..budget import DEFAULT_STEPS, Budget
from ..constraints import ImpossibleError
from .odds import Odds

_HIGHEST_NUMBER = 8


class Analysis:
    """All that can be counted about a view. It never changes.

    >>> start = Analysis(["1..", "..."], 2)
    >>> start.weight, [start.suppose((1, 0), number).weight for number in range(4)]
    (6, [0, 0, 4, 0])
    """

    def __init__(self, view: Sequence[str], mines: int, *, budget: int = DEFAULT_STEPS) -> None:
        self._steps = budget
        self._position = Position.from_view(view, mines)
        self._odds: Odds | None = finish(Odds.of(self._position, Budget(budget)))

    @property
    def weight(self) -> int:
        """How many arrangements of the mines fit. It is 0 after an impossible supposition."""
        return self._odds.arrangements.count if self._odds else 0

    @property
    def safe(self) -> tuple[Cell, ...]:
        """The covered cells that are certainly safe, in reading order."""
        return tuple(self._position.grid.cells(self._possible().safe))

    @property
    def mines(self) -> tuple[Cell, ...]:
        """The cells that are certainly mines, in reading order."""
        return tuple(self._position.grid.cells(self._possible().mines))

    def risk(self, cell: Cell) -> float:
        """A covered cell's chance of being a mine."""
        return self._possible().risk(self._index(cell))

    def probabilities(self) -> list[float | None]:
        """Each cell's chance of being a mine, row by row, and None for open cells."""
        return self._possible().by_cell()

    def suppose(self, cell: Cell, number: int) -> "Analysis":
        """The position in which a covered cell shows this number. A 0 opens nothing around it."""
        index = self._index(cell)
        if type(number) is not int or not 0 <= number <= _HIGHEST_NUMBER:
            raise PositionError(f"a cell shows a whole number from 0 to 8, not {number!r}")
        budget = Budget(self._steps)
        after = self._odds and finish(self._odds.arrangements.showing(index, number, budget))
        supposed = copy(self)
        supposed._position = self._position.showing(index, number)
        supposed._odds = finish(Odds.among(after, budget)) if after else None
        return supposed

    def _possible(self) -> Odds:
        if self._odds is None:
            raise ImpossibleError("no arrangement of mines fits what was supposed")
        return self._odds

    def _index(self, cell: Cell) -> CellIndex:
        grid = self._position.grid
        is_pair = isinstance(cell, tuple | list) and len(cell) == 2
        if not is_pair or any(type(part) is not int for part in cell) or not grid.contains(*cell):
            raise PositionError(f"{cell!r} is not a cell of this {grid.width}x{grid.height} board")
        if not self._position.covered & grid.bit(*cell):
            raise PositionError(f"cell {cell!r} is already open")
        return grid.index(*cell)
