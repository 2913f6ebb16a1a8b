"""Weighing a guess by every number that it can show, where there is too much to search.

The weights below were fitted to games played out from each candidate: see docs/solver.md.
"""

from functools import cached_property
from heapq import nsmallest
from math import fsum, prod
from typing import NamedTuple

from ..grid import indices
from .budget import Budget, Slices
from .fifty_fifties import Swap
from .odds import Odds

# What a position loses for the risk of each of its three safest cells, and for a missing one.
_RISK_WEIGHTS = (0.63, 0.33, 0.12)
_NO_CELL = 0.5
# What it gains by the chance that one of its safe cells has only safe neighbours.
_CLEARING_WEIGHT = 0.035
_HIGHEST_WORTH = 1 + _CLEARING_WEIGHT
_FIFTY_FIFTY_WEIGHT = 0.95
# A cell that no number touches starts a second front, which will need guesses of its own.
_APART_COST = 0.02

_MOST_CANDIDATES, _MOST_APART = 16, 6
_LEAST_SHARE_OF_BEST = 0.8
_CANDIDATE_CLEARING_WEIGHT = 0.1


class Prospect(NamedTuple):
    """`worth` is in rough proportion to the chance of winning. It compares only within a position.

    `progress` is the chance that the cell is safe and frees another that can tell something.
    `influence` is the part of its risk that a 50/50 would take anyway, if the cell were left.
    """

    worth: float
    progress: float
    influence: float
    tells: bool


class LookAhead:
    """Every method raises BudgetError once the budget is spent."""

    def __init__(self, odds: Odds, swaps: list[Swap], budget: Budget) -> None:
        self._odds = odds
        self._swaps = swaps
        self._budget = budget
        self._grid = odds.position.grid

    def candidates(self) -> list[int]:
        """The indices of the cells that are worth weighing, the most hopeful first."""
        odds, block = self._odds, self._grid.block
        apart = odds.arrangements.elsewhere & odds.unknown
        self._budget.spend(odds.unknown.bit_count())

        def neighbours(index: int) -> tuple[int, int]:
            return (block(index) & apart).bit_count(), (block(index) & odds.unknown).bit_count()

        silence = _Silence(odds)
        cells = [index for index in indices(odds.unknown ^ apart) if not silence.holds(index)]
        sociable = (index for index in indices(apart) if not silence.holds(index))
        cells += nsmallest(_MOST_APART, sociable, key=neighbours)
        hopes = {index: (1 - odds.risk(index)) * (1 + self._influence(index)) for index in cells}
        least = _LEAST_SHARE_OF_BEST * max(hopes.values(), default=0)

        def promise(index: int) -> float:
            return -hopes[index] * (1 + _CANDIDATE_CLEARING_WEIGHT * _clearing(odds, index))

        return nsmallest(_MOST_CANDIDATES, (i for i in cells if hopes[i] >= least), key=promise)

    def prospect(self, index: int, to_beat: float = 0) -> Slices[Prospect]:
        """It is left unfinished, and so too low, as soon as its worth cannot reach `to_beat`."""
        odds, budget = self._odds, self._budget
        arrangements = odds.arrangements
        around = self._grid.block(index) & ~(1 << index)
        fewest = (around & odds.mines).bit_count()
        influence, is_apart = self._influence(index), arrangements.elsewhere >> index & 1
        factor = 1 + _FIFTY_FIFTY_WEIGHT * influence - _APART_COST * is_apart
        hope = (1 - odds.risk(index)) * _HIGHEST_WORTH
        worths, progress = [], []
        for number in range(fewest, fewest + (around & odds.unknown).bit_count() + 1):
            if hope * factor < to_beat:
                break
            if after := arrangements.showing(index, number, budget):
                chance = after.count / arrangements.count
                worth, frees = _outlook(Odds(after, budget), budget)
                worths.append(chance * worth)
                progress.append(chance * frees)
                hope -= chance * (_HIGHEST_WORTH - worth)
            yield budget.share_spent
        return Prospect(fsum(worths) * factor, fsum(progress), influence, len(worths) > 1)

    def _influence(self, index: int) -> float:
        chances = (chance for cells, chance in self._threats if cells >> index & 1)
        return min(fsum(chances), self._odds.risk(index))

    @cached_property
    def _threats(self) -> list[tuple[int, float]]:
        """For each 50/50 that may arise, the cells that rule it out and its chance to kill."""
        arrangements = self._odds.arrangements
        ways = ((swap, swap.ways(arrangements, self._budget)) for swap in self._swaps)
        return [(swap.cells | swap.witnesses, count / arrangements.count) for swap, count in ways]


class _Silence:
    """A quick test for cells whose number is known beforehand. It misses a few."""

    def __init__(self, odds: Odds) -> None:
        self._block, self._unknown = odds.position.grid.block, odds.unknown
        self._counted = {cells & self._unknown for _, cells, _ in odds.arrangements.constraints}

    def holds(self, index: int) -> bool:
        around = self._block(index) & self._unknown
        return not around & ~(1 << index) or around in self._counted


def _outlook(odds: Odds, budget: Budget) -> tuple[float, bool]:
    """A position's worth, and whether it has a safe cell that can tell something."""
    if not odds.unknown:
        return _HIGHEST_WORTH, True
    budget.spend(len(odds.risks))
    silence = _Silence(odds)
    freed = [index for index in indices(odds.safe) if not silence.holds(index)]
    risks = [0.0] * len(freed)
    for cells, risk in sorted(odds.risks, key=lambda each: each[1]):
        for index in indices(cells & odds.unknown):
            if len(risks) >= len(_RISK_WEIGHTS):
                break
            if not silence.holds(index):
                risks.append(risk)
    risks += [_NO_CELL] * len(_RISK_WEIGHTS)
    danger = fsum(weight * risk for weight, risk in zip(_RISK_WEIGHTS, risks, strict=False))
    clearing = 1 - prod(1 - _clearing(odds, index) for index in freed)
    return 1 - danger + _CLEARING_WEIGHT * clearing, bool(freed)


def _clearing(odds: Odds, index: int) -> float:
    """Roughly, the chance that none of a cell's unknown neighbours is a mine."""
    around = odds.position.grid.block(index) & odds.unknown & ~(1 << index)
    return prod(1 - odds.risk(other) for other in indices(around))
