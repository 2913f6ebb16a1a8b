"""Searching every line of play, where few arrangements remain.

The arrangements are numbered, and a set of them is an integer with one bit for each. The worth of
a set is how many of its arrangements the best play wins.
"""

from typing import NamedTuple

from ...grid import CellIndex, Mask, indices
from ...slices import Slices
from ..budget import Budget
from ..counting.arrangements import Arrangements

_ArrangementSet = int


class _CellOutcomes(NamedTuple):
    """The sets of arrangements in which a cell is `safe`, and in which it shows each number."""

    cell_index: CellIndex
    safe: _ArrangementSet
    outcomes: list[_ArrangementSet]


class Endgame:
    """Every method raises BudgetError once the budget is spent."""

    def __init__(self, arrangements: Arrangements, budget: Budget) -> None:
        position = arrangements.position
        self.cells = playable = position.covered & ~arrangements.mines
        unsettled = playable & ~arrangements.safe
        self.count = arrangements.count
        budget.spend(self.count * unsettled.bit_count() // 8 + playable.bit_count())
        listed = arrangements.listed()
        mined = {
            index: CellIndex("".join(["01"[mines >> index & 1] for mines in listed]), 2)
            for index in indices(unsettled)
        }
        self._budget = budget
        self._all = (1 << self.count) - 1
        self._cells = []
        for index in indices(playable):
            safe = self._all ^ mined.get(index, 0)
            around = [mined[other] for other in indices(position.grid.block(index) & unsettled)]
            self._cells.append(_CellOutcomes(index, safe, _by_number(safe, around)))
        self._known: dict[_ArrangementSet, int] = {}

    def best(self, preferred: list[CellIndex]) -> Slices[tuple[CellIndex, int]]:
        """The index of the best cell, and its wins. Of equals it takes the first in `preferred`."""
        most = yield from self._wins(self._all, self._cells)
        cells = {cell.cell_index: cell for cell in self._cells}
        hopeful = [cells[index] for index in preferred if cells[index].safe.bit_count() >= most]
        for cell in sorted(hopeful, key=lambda cell: len(cell.outcomes) == 1):
            if (yield from self._wins(cell.safe, self._cells)) == most:
                return cell.cell_index, most
        raise AssertionError("the best play begins with some cell")

    def wins_after(self, targets: Mask) -> Slices[int]:
        """The wins of the best play that begins by opening all these cells."""
        fitting = self._all
        for cell in self._cells:
            if targets >> cell.cell_index & 1:
                fitting &= cell.safe
        return (yield from self._wins(fitting, self._cells)) if fitting else 0

    def _wins(self, fitting: _ArrangementSet, cells: list[_CellOutcomes]) -> Slices[int]:
        if fitting in self._known:
            return self._known[fitting]
        self._budget.spend(len(cells))
        if self._budget.ends_slice():
            yield self._budget.share_spent

        telling = [cell for cell in cells if _tells(cell, fitting)]
        guesses = sorted(((fitting & cell.safe).bit_count(), cell) for cell in telling)
        # With nothing left to learn, a player can only bet on one arrangement.
        best = 1
        for survived, cell in reversed(guesses):
            if survived <= best:
                break
            hope = survived
            for outcome in cell.outcomes:
                part = fitting & outcome
                if (size := part.bit_count()) > 1:
                    hope -= size - (yield from self._wins(part, telling))
                    if hope <= best:
                        break
            best = max(best, hope)
            # Opening a safe cell can do no harm, so no other move needs trying.
            if fitting & cell.safe == fitting:
                break
        self._known[fitting] = best
        return best


def _tells(cell: _CellOutcomes, fitting: _ArrangementSet) -> bool:
    """Whether a cell can show more than one number. If not, opening it can always wait."""
    survived = fitting & cell.safe
    for outcome in cell.outcomes:
        if part := survived & outcome:
            return part != survived
    return False


def _by_number(safe: _ArrangementSet, neighbours: list[_ArrangementSet]) -> list[_ArrangementSet]:
    """Split a set of arrangements by how many of these neighbours are mines."""
    counts = [safe]
    for mined in neighbours:
        pairs = zip([*counts, 0], [0, *counts], strict=True)
        counts = [same & ~mined | fewer & mined for same, fewer in pairs]
    return [outcome for outcome in counts if outcome]
