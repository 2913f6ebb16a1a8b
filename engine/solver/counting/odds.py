"""Exact mine probabilities: every arrangement that fits the numbers and the total counts once."""

from collections.abc import Iterator, Sequence

from ... import cell_numbers
from ...grid import CellIndex, Mask, indices
from ...position import Position
from ...slices import Slices, finish
from ..budget import DEFAULT_STEPS, Budget
from .arrangements import Arrangements, weights_after
from .sweep import Sweep


class Odds:
    """`risks` pairs masks with each of their cells' chance of a mine.

    The masks `safe` and `mines` come from the integers: a float can round to 0 or 1.
    """

    def __init__(self, arrangements: Arrangements) -> None:
        """Use `of` or `among`, which go on to record the cells that are not settled."""
        self.arrangements = arrangements
        self.position = arrangements.position
        self.risks: list[tuple[Mask, float]] = []
        self.safe = self.mines = 0
        self._record(arrangements.safe, 0, 1)
        self._record(arrangements.mines, 1, 1)

    @classmethod
    def of(cls, position: Position, budget: Budget) -> Slices["Odds"]:
        arrangements = yield from Arrangements.of(position, budget)
        return (yield from cls.among(arrangements, budget))

    @classmethod
    def among(cls, arrangements: Arrangements, budget: Budget) -> Slices["Odds"]:
        odds = cls(arrangements)
        for sweep in arrangements.fixed:
            odds._record_sweep(sweep, (yield from sweep.mines_by_group([1], budget)), sweep.count)
        yield from odds._share_spare_mines(budget)
        return odds

    @property
    def unknown(self) -> Mask:
        """The cells that may or may not be mines."""
        return self.position.covered ^ self.safe ^ self.mines

    def risk(self, index: CellIndex) -> float:
        cell = 1 << index
        return next(risk for cells, risk in self.risks if cells & cell)

    def by_index(self, cells: Mask) -> Iterator[tuple[CellIndex, float]]:
        """The index and risk of each of these cells. For many, it is far quicker than `risk`."""
        return ((index, risk) for alike, risk in self.risks for index in indices(alike & cells))

    def risk_of_opening(self, targets: Mask, budget: Budget) -> Slices[float]:
        """The chance of a mine among the targets."""
        targets &= ~self.safe
        if targets.bit_count() == 1:
            return self.risk(targets.bit_length() - 1)
        everything = self.arrangements.count
        survived = yield from self.arrangements.given(budget, safe=targets)
        return (everything - survived.count) / everything if survived else 1.0

    def safest(self) -> tuple[CellIndex, float] | None:
        """The index and risk of the safest cell, unless only mines are left.

        Of equal risks it takes the cell with the fewest unknown neighbours, whose number is the
        likeliest to settle something.
        """
        candidates = [(cells, risk) for cells, risk in self.risks if not cells & self.mines]
        if not candidates:
            return None
        lowest = min(risk for _, risk in candidates)
        tied = self.safe or sum(cells for cells, risk in candidates if risk == lowest)
        unknown = self.position.covered & ~self.mines
        fewest = cell_numbers.lowest(cell_numbers.neighbours_in(self.position.grid, unknown), tied)
        return next(indices(fewest)), lowest

    def by_cell(self) -> list[float | None]:
        """Row by row, with None for open cells."""
        grid = self.position.grid
        # Most cells share one risk, and are quicker to fill in from the digits of their mask.
        most, shared = max(self.risks, key=lambda each: each[0].bit_count(), default=(0, None))
        digits = f"{most:0{grid.stride * grid.height}b}"[::-1]
        chances = [shared if digit == "1" else None for digit in digits]
        for cells, risk in self.risks:
            for index in indices(cells) if cells != most else ():
                chances[index] = risk
        del chances[grid.width :: grid.stride]
        return chances

    def _share_spare_mines(self, budget: Budget) -> Slices[None]:
        """Record the components whose number of mines can vary, and the cells beside no number."""
        arrangements, total = self.arrangements, self.arrangements.total
        held_elsewhere = arrangements.spare * total
        # Each part needs the weights left by all the others. Halving shares most of that work.
        waiting = [(arrangements.flexible, arrangements.weights)] if arrangements.flexible else []
        while waiting:
            parts, weights = waiting.pop()
            if half := len(parts) // 2:
                for own, others in ((parts[:half], parts[half:]), (parts[half:], parts[:half])):
                    waiting.append((own, (yield from weights_after(others, weights, budget))))
            else:
                [(sweep, counts)] = parts
                self._record_sweep(sweep, (yield from sweep.mines_by_group(weights, budget)), total)
                held_elsewhere -= sum(k * counts[k] * weights[k] for k in range(len(counts)))
        elsewhere = arrangements.elsewhere
        self._record(elsewhere, held_elsewhere, total * elsewhere.bit_count())

    def _record_sweep(self, sweep: Sweep, mines_by_group: list[int], total: int) -> None:
        for group, held in zip(sweep.groups, mines_by_group, strict=True):
            self._record(group.cells, held, total * group.size)

    def _record(self, cells: Mask, mined: int, out_of: int) -> None:
        if not cells:
            return
        self.risks.append((cells, mined / out_of))
        if not mined:
            self.safe |= cells
        elif mined == out_of:
            self.mines |= cells


def probabilities(
    view: Sequence[str], mines: int, *, budget: int = DEFAULT_STEPS
) -> list[float | None]:
    """Each cell's chance of being a mine, row by row, and None for open cells."""
    return finish(Odds.of(Position.from_view(view, mines), Budget(budget))).by_cell()
