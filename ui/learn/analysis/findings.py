"""What the solver finds in a position, in three rounds, so that the odds come first."""

from contextlib import suppress
from typing import NamedTuple

from engine.grid import Cell, Mask
from engine.position import Position
from engine.slices import Slices
from engine.solver import BestMove, pattern_of
from engine.solver.budget import Budget, BudgetError
from engine.solver.constraints import ImpossibleError
from engine.solver.counting.conflicts import Conflict, conflict_in
from engine.solver.counting.number_chances import number_chances
from engine.solver.counting.odds import Odds
from engine.solver.guessing.fifty_fifties import swaps, unavoidable
from engine.solver.guessing.guesses import Guesses
from engine.solver.proofs.deduction import Deductions
from engine.solver.proofs.prover import Prover
from ui.kit.translation import Message
from ui.learn.advice.advice import Advice
from ui.learn.advice.proofs import proof_steps


class Count(NamedTuple):
    """It has `odds`, a `conflict`, or over budget only some `safe` cells and `mines`."""

    position: Position
    safe: Mask = 0
    mines: Mask = 0
    odds: Odds | None = None
    conflict: Conflict | None = None

    @property
    def is_finished(self) -> bool:
        return self.odds is not None and self.mines == self.position.covered

    @property
    def wrong_flags(self) -> Mask:
        return self.safe & self.position.flags

    def risks(self) -> list[tuple[Mask, float]]:
        """Sets of cells, with the chance of a mine in each cell."""
        return self.odds.risks if self.odds else [(self.safe, 0.0), (self.mines, 1.0)]

    def by_cell(self) -> dict[Cell, float]:
        cells_of = self.position.grid.cells
        return {cell: risk for cells, risk in self.risks() for cell in cells_of(cells)}

    def risk(self, cell: Cell) -> float | None:
        bit = self.position.grid.bit(*cell)
        return next((risk for cells, risk in self.risks() if cells & bit), None)


class Outlook(NamedTuple):
    """`forced` holds the cells of the 50/50s that nothing can resolve."""

    best: BestMove | None = None
    forced: Mask = 0


class CellReport(NamedTuple):
    """The steps that prove a certain cell, and each number's chance, or None over budget."""

    cell: Cell
    steps: list[Advice]
    chances: dict[int, float] | None


def count(position: Position, steps: int) -> Slices[Count]:
    try:
        with suppress(BudgetError):
            odds = yield from Odds.of(position, Budget(steps))
            return Count(position, odds.safe, odds.mines, odds)
        known = yield from Deductions.of(position)
    except ImpossibleError:
        return Count(position, conflict=(yield from conflict_in(position, Budget(steps))))
    safe = position.covered & ~(known.unknown | known.mines)
    if not known.mines.bit_count() <= position.mines <= (position.covered ^ safe).bit_count():
        return Count(position, conflict=(yield from conflict_in(position, Budget(steps))))
    return Count(position, safe, known.mines)


def look_ahead(found: Count, steps: int) -> Slices[Outlook]:
    odds, position = found.odds, found.position
    if odds is None or found.is_finished:
        safe = position.grid.cells(found.safe & ~position.flags or found.safe)
        return Outlook(BestMove(safe[0], 0.0, None, "safe") if safe else None)
    index, reason, win_chance = yield from Guesses(odds, steps).best()
    forced, budget = 0, Budget(steps)
    with suppress(BudgetError):
        forced = yield from unavoidable(
            odds, (yield from swaps(odds, odds.unknown, budget)), budget
        )
    # A cell that is a mine only in a 50/50 that may never arise is not in one yet.
    forced &= sum(cells for cells, risk in odds.risks if risk == 0.5)
    return Outlook(
        BestMove(position.grid.cell(index), odds.risk(index), win_chance, reason), forced
    )


def report_on(found: Count, cell: Cell, steps: int) -> Slices[CellReport]:
    position, chances = found.position, None
    if found.odds:
        with suppress(BudgetError):
            index = position.grid.index(*cell)
            chances = yield from number_chances(found.odds, index, Budget(steps))
    return CellReport(cell, (yield from _proof_of(found, cell, steps)), chances)


def _proof_of(found: Count, cell: Cell, steps: int) -> Slices[list[Advice]]:
    position = found.position
    bit = position.grid.bit(*cell) & ~position.known_mines
    if not bit & (found.safe | found.mines):
        return []
    prover = yield from Prover.of(position, steps)
    proof = yield from prover.prove(safe=bit & found.safe, mines=bit & found.mines)
    if proof is None:
        return []
    yield 1.0
    pattern = pattern_of(position.view(), position.mines, proof)
    lead = [Message("hint.wrong_flag")] if bit & found.wrong_flags else []
    return (yield from proof_steps(proof, pattern, position, lead))
