"""Finding the simplest proof about a position."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...grid import Cell, CellIndex, Mask, indices
from ...position import Position
from ...slices import Slices
from ..budget import STEPS_FOR_A_CELL, Budget, BudgetError
from ..constraints import Constraint
from ..counting.odds import Odds
from . import refutation
from .deduction import Deductions, ProofStep
from .proof import Argument, Clue, Proof, Reasoning

_CELLS_COMPARED = 8
# The share of the counting budget that goes on finding and shortening a hard proof.
_PROOF_SHARE = 4


class _RatedStep(NamedTuple):
    """A step, the settled cells it leans on, and how hard it is for this player to see."""

    step: ProofStep
    leans: Mask
    hardest: int
    unseen: int


class Prover:
    """`odds` is None where exact counting is over budget; simple proofs are found all the same."""

    def __init__(self, known: Deductions, odds: Odds | None, steps: int) -> None:
        """Use `of`, which goes on to rate the steps."""
        self.position = known.position
        self.odds = odds
        self._grid = known.grid
        self._steps = steps
        self._proof_steps = steps // _PROOF_SHARE
        self._known = known
        self._rated: list[_RatedStep] = []
        self._settled_by: dict[CellIndex, int] = {}
        self._certain: tuple[Mask, Mask] | None = None
        self._pace = Budget(None)

    @classmethod
    def of(cls, position: Position, steps: int) -> Slices["Prover"]:
        odds = None
        with suppress(BudgetError):
            odds = yield from Odds.of(position, Budget(steps))
        known = yield from Deductions.of(position)
        prover = cls(known, odds, steps)
        for step in known.steps:
            prover._rate(step)
            if prover._pace.ends_slice(STEPS_FOR_A_CELL):
                yield 0.0
        return prover

    def prove(self, *, safe: Mask = 0, mines: Mask = 0) -> Slices[Proof | None]:
        """The simplest proof that a cell of `safe` is safe, or one of `mines` a mine."""
        return (
            (yield from self._by_steps(safe, mines))
            or (yield from self._by_several(safe, mines))
            or (yield from self._by_count(safe, mines))
        )

    def safest(self) -> tuple[Cell, float] | tuple[None, None]:
        """The best guess and its risk, where the odds are known."""
        if self.odds and (safest := self.odds.safest()):
            index, risk = safest
            return self._grid.cell(index), risk
        return None, None

    def _rate(self, step: ProofStep) -> None:
        leans = self._settled_around(step.constraints)
        if len(step.constraints) == 1 and step.safe:
            leans &= self._known.mines
        hardest, unseen = len(step.constraints), 0
        # The player has already seen a flagged mine, so its proof adds nothing to the difficulty.
        for index in indices(leans & ~(self.position.flags & self._known.mines)):
            earlier = self._rated[self._settled_by[index]]
            hardest = max(hardest, earlier.hardest)
            unseen += 1 + earlier.unseen
        for index in indices(step.safe | step.mines):
            self._settled_by.setdefault(index, len(self._rated))
        self._rated.append(_RatedStep(step, leans, hardest, unseen))

    def _settled_around(self, constraints: tuple[Constraint, ...]) -> Mask:
        settled = 0
        for source, cells, _ in constraints:
            settled |= self._grid.block(source) & ~cells
        return settled & self.position.covered

    def _by_steps(self, safe: Mask, mines: Mask) -> Slices[Proof | None]:
        def difficulty(rated: _RatedStep) -> tuple[int, ...]:
            step = rated.step
            hides_harder_step = rated.hardest > len(step.constraints)
            size = sum(constraint.cells.bit_count() for constraint in step.constraints)
            return rated.hardest, hides_harder_step, not step.safe & safe, rated.unseen, size

        useful = [
            rated for rated in self._rated if rated.step.safe & safe or rated.step.mines & mines
        ]
        if not useful:
            return None
        rated = min(useful, key=difficulty)
        proof = self._step_proof(rated, rated.step.safe & safe or rated.step.mines & mines)
        return proof._replace(because=(yield from self._because(rated.leans)))

    def _step_proof(self, rated: _RatedStep, subject: Mask) -> Proof:
        step = rated.step
        if len(step.constraints) == 1:
            pattern: Argument = "satisfied" if step.safe else "full"
            return self._proof(step, subject, rated.leans, "one", pattern)
        pattern = "overlap" if step.safe and step.mines else "subset"
        more, fewer = step.constraints
        if not step.safe:
            # The number whose cells lie inside the other's comes first.
            step = step._replace(constraints=(fewer, more))
        shared = tuple(self._grid.cells(more.cells & fewer.cells))
        return self._proof(step, subject, rated.leans, "two", pattern)._replace(shared=shared)

    def _certain_from_numbers(self) -> Slices[tuple[Mask, Mask]]:
        """The further safe cells and mines that follow without the mine count."""
        constraints, parts = self._known.constraints, []
        if self.odds:
            with suppress(BudgetError):
                parts = yield from refutation.sweeps(constraints, Budget(self._steps))
        if not parts:
            parts = yield from refutation.sweeps_nearby(constraints, Budget(self._proof_steps))
        return refutation.certain(parts)

    def _by_several(self, safe: Mask, mines: Mask) -> Slices[Proof | None]:
        self._certain = self._certain or (yield from self._certain_from_numbers())
        certain_safe, certain_mines = self._certain
        safe, mines = safe & certain_safe, mines & certain_mines
        budget = Budget(self._proof_steps)
        steps = []
        for index in islice(indices(safe or mines), _CELLS_COMPARED):
            supposed = Constraint(index, 1 << index, 1 if safe else 0)
            used = yield from refutation.against_numbers(supposed, self._known.constraints, budget)
            steps.append(_refuting(supposed, used))
        if not steps:
            return None
        step = min(steps, key=lambda step: len(step.constraints))
        leans = self._settled_around(step.constraints)
        proof = self._proof(step, step.safe | step.mines, leans, "several", "contradiction")
        return proof._replace(because=(yield from self._because(leans)))

    def _by_count(self, safe: Mask, mines: Mask) -> Slices[Proof | None]:
        if not self.odds:
            return None
        unknown = self._known.unknown
        left = self.position.mines - self._known.mines.bit_count()
        safe, mines = safe & self.odds.safe, mines & self.odds.mines
        if not (wanted := safe or mines):
            return None
        # A cell that no number touches has the shortest proof: the numbers use up the mines.
        wanted = wanted & ~refutation.cells_of(self._known.constraints) or wanted
        index = next(indices(wanted))
        supposed = Constraint(index, 1 << index, 1 if safe else 0)
        budget = Budget(self._proof_steps)
        used = yield from refutation.against_count(
            supposed, self._known.constraints, unknown, left, budget
        )
        step, pattern, bound = yield from _count_story(
            supposed, used, unknown, left, Budget(self._steps)
        )
        leans = self.position.covered & ~unknown
        proof = self._proof(step, supposed.cells, leans, "count", pattern)
        return proof._replace(
            mines_left=left, bound=bound, because=(yield from self._because(leans))
        )

    def _because(self, leans: Mask) -> Slices[tuple[Proof, ...]]:
        subjects: dict[int, Mask] = {}
        explained = self.position.known_mines
        while waiting := leans & ~explained:
            explained |= waiting
            for index in indices(waiting):
                number = self._settled_by[index]
                subjects.setdefault(number, 1 << index)
                leans |= self._rated[number].leans
        proofs = (self._step_proof(self._rated[n], subjects[n]) for n in sorted(subjects))
        return tuple((yield from self._pace.gather(proofs, len(subjects), 3 * STEPS_FOR_A_CELL)))

    def _proof(
        self, step: ProofStep, subject: Mask, leans: Mask, reasoning: Reasoning, pattern: Argument
    ) -> Proof:
        grid = self._grid
        index = next(indices(subject))
        clues = tuple(
            Clue(grid.cell(source), self.position.number(source), mines, tuple(grid.cells(cells)))
            for source, cells, mines in step.constraints
        )
        return Proof(
            grid.cell(index),
            bool(step.mines >> index & 1),
            reasoning,
            pattern,
            clues,
            safe=tuple(grid.cells(step.safe)),
            mines=tuple(grid.cells(step.mines)),
            known_mines=tuple(grid.cells(leans & self._known.mines)),
            known_safe=tuple(grid.cells(leans & ~self._known.mines)),
        )


def _refuting(supposed: Constraint, used: list[Constraint]) -> ProofStep:
    """The step that concludes the opposite of what was supposed."""
    safe = supposed.cells if supposed.mines else 0
    return ProofStep(tuple(sorted(used)), safe, supposed.cells ^ safe)


def _count_story(
    supposed: Constraint, used: list[Constraint], unknown: Mask, left: int, budget: Budget
) -> Slices[tuple[ProofStep, Argument, int | None]]:
    """How the count rules out what was supposed, and the number of mines that it would force."""
    step = _refuting(supposed, used)
    if not left:
        return ProofStep((), unknown, 0), "none_left", None
    if left == unknown.bit_count():
        return ProofStep((), 0, unknown), "all_left", None
    try:
        totals = yield from refutation.possible_totals([supposed, *used], unknown, budget)
    except BudgetError:
        totals = 0
    if not totals:
        return step, "no_fit", None
    least, most = next(indices(totals)), totals.bit_length() - 1
    elsewhere = unknown & ~refutation.cells_of(used)
    if least > left and step.safe & elsewhere:
        return step._replace(safe=elsewhere), "used_up", None
    if least > left:
        return step, "too_many", least
    if most < left:
        return step, "too_few", most
    return step, "no_fit", None
