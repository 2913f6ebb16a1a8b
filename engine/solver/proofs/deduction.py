"""What follows from one number or from two, with a record of how."""

from typing import NamedTuple

from ...grid import CellIndex, Mask, indices
from ...position import Position
from ...slices import Slices
from ..budget import STEPS_FOR_A_CELL, Budget
from ..constraints import Constraint, constraint_at


class ProofStep(NamedTuple):
    """The cells that `constraints` settle, given all earlier steps."""

    constraints: tuple[Constraint, ...]
    safe: Mask
    mines: Mask


class Deductions:
    """All that one or two numbers at a time prove, easiest first. Only known mines are given."""

    def __init__(self, position: Position) -> None:
        """Use `of`, which goes on to take the steps."""
        self.position = position
        self.grid = position.grid
        self.mines = position.known_mines
        self.unknown = position.covered ^ self.mines
        self.steps: list[ProofStep] = []
        self._open: dict[CellIndex, Constraint] = {}
        self._changed = self._unpaired = self._sources = position.frontier
        # What the numbers say about the cells that are still unknown.
        self.constraints: list[Constraint] = []
        self._pace = Budget(None)

    @classmethod
    def of(cls, position: Position) -> Slices["Deductions"]:
        known = cls(position)
        while known._changed or known._unpaired:
            taking = known._single_steps() if known._changed else known._pair_steps()
            known._take((yield from taking))
        known.constraints = list(known._open.values())
        return known

    def _single_steps(self) -> Slices[list[ProofStep]]:
        steps = []
        for index in indices(self._changed):
            if self._pace.ends_slice(STEPS_FOR_A_CELL):
                yield 0.0
            constraint = constraint_at(self.position, index, self.unknown, self.mines)
            _, cells, missing = constraint
            if 0 < missing < cells.bit_count():
                self._open[index] = constraint
                continue
            self._open.pop(index, None)
            if cells:
                mines = cells if missing else 0
                steps.append(ProofStep((constraint,), cells ^ mines, mines))
            else:
                self._sources ^= 1 << index
        return steps

    def _pair_steps(self) -> Slices[list[ProofStep]]:
        steps = []
        waiting, self._unpaired = self._unpaired & self._sources, 0
        partners = self._sources
        for index in indices(waiting):
            if self._pace.ends_slice(2 * STEPS_FOR_A_CELL):
                yield 0.0
            partners ^= 1 << index
            one = self._open[index]
            for other_index in indices(self.grid.dilate(one.cells) & partners):
                other = self._open[other_index]
                for more, fewer in ((one, other), (other, one)):
                    mines, safe = more.cells & ~fewer.cells, fewer.cells & ~more.cells
                    if more.mines - fewer.mines == mines.bit_count() and mines | safe:
                        steps.append(ProofStep((more, fewer), safe, mines))
        return steps

    def _take(self, steps: list[ProofStep]) -> None:
        """Accept a whole round at once, so that each cell is reached by its shortest chain.

        Steps that contradict each other show when their numbers are looked at again.
        """
        settled = 0
        for _, safe, mines in steps:
            settled |= safe | mines
            self.mines |= mines
        self.steps += steps
        self.unknown &= ~settled
        self._changed = self.grid.dilate(settled) & self._sources
        self._unpaired |= self._changed
