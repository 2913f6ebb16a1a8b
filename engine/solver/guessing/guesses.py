"""Which guess is likeliest to win the game, and whether another was as good."""

from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple

from ...cell_numbers import lowest, neighbours_in
from ...grid import CellIndex, Mask, indices
from ...slices import Slices
from ..budget import Budget, BudgetError
from ..counting.arrangements import Arrangements
from ..counting.odds import Odds
from .endgame import Endgame
from .fifty_fifties import Swap, swaps, unavoidable
from .look_ahead import GuessScore, LookAhead

# Each method gets this many steps at most. A review allows as many, so it finds the same guess as
# a hint does.
_MOST_STEPS = 200_000
_MOST_ARRANGEMENTS = 2_000
# The search recurses once for each cell that it opens.
_MOST_CELLS = 150
# The look-ahead is too rough to tell apart guesses whose scores are this close.
_AS_GOOD = 0.99

Reason = Literal[
    "safe",
    "fifty_fifty",
    "searched",
    "pocket",
    "safest",
    "averts_fifty_fifty",
    "progress",
    "outlook",
]


class ChosenMove(NamedTuple):
    cell_index: CellIndex
    reason: Reason
    win_chance: float | None = None


class Guesses:
    """The moves of one position. A method that runs out of `steps` gives way to a simpler one."""

    def __init__(self, odds: Odds, steps: int) -> None:
        self._odds = odds
        self._steps = min(steps, _MOST_STEPS)
        self._scores: dict[CellIndex, GuessScore] | None = None
        self._swaps: list[Swap] | None = None

    def best(self) -> Slices[ChosenMove]:
        """There must be a covered cell that is not a proved mine."""
        odds = self._odds
        if odds.safe:
            return ChosenMove(self._safest(odds.safe), "safe", (yield from self._win_chance()))
        found = yield from self._all_swaps()
        if cells := (yield from self._unavoidable(found)):
            return ChosenMove(self._safest(cells), "fifty_fifty", (yield from self._win_chance()))
        with suppress(BudgetError):
            if whole := self._whole:
                index, wins = yield from whole.best(self._by_risk(odds.unknown))
                return ChosenMove(index, "searched", wins / whole.count)
        with suppress(BudgetError):
            if pocket := (yield from self._pocket_with(odds.unknown)):
                index, _ = yield from pocket.best(self._by_risk(pocket.cells & odds.unknown))
                return ChosenMove(index, "pocket")
        return (yield from self._by_looking_ahead())

    def is_as_good(self, targets: Mask, risk: float) -> Slices[bool]:
        """Whether opening these cells, with this joint risk, is as good as the best move."""
        odds = self._odds
        # Where one cell carries the whole risk, the others are safe as soon as it is.
        keys = [index for index in indices(targets) if odds.risk(index) == risk]
        found = yield from self._swaps_with(targets)
        forced = yield from self._unavoidable(found)
        if any(forced >> index & 1 for index in keys):
            return True
        if not odds.safe and (yield from self.best()).cell_index in keys:
            return True
        risky = targets & odds.unknown
        for search in (self._whole, (yield from self._pocket_with(risky))):
            with suppress(BudgetError):
                if search and not risky & ~search.cells:
                    most = yield from search.wins_after(0)
                    return (yield from search.wins_after(risky)) == most
        if odds.safe or not (scores := (yield from self._weigh_candidates())):
            return False
        enough = _AS_GOOD * max(each.worth for each in scores.values())
        look = yield from self._look_ahead()
        with suppress(BudgetError):
            for index in keys:
                if (yield from look.score(index)).worth >= enough:
                    return True
        return False

    def _win_chance(self) -> Slices[float | None]:
        with suppress(BudgetError):
            if whole := self._whole:
                return (yield from whole.wins_after(0)) / whole.count
        return None

    def _by_looking_ahead(self) -> Slices[ChosenMove]:
        odds, safest = self._odds, self._safest(self._odds.unknown)
        scores = yield from self._weigh_candidates()
        best = max(scores, key=lambda index: scores[index].worth, default=safest)
        if not (extra_risk := odds.risk(best) - odds.risk(safest)):
            return ChosenMove(best, "safest")
        with suppress(BudgetError):
            look = yield from self._look_ahead()
            rival = scores.get(safest) or (yield from look.score(safest))
            if scores[best].influence - rival.influence >= extra_risk / 2:
                return ChosenMove(best, "averts_fifty_fifty")
            if scores[best].progress > rival.progress:
                return ChosenMove(best, "progress")
        return ChosenMove(best, "outlook")

    def _weigh_candidates(self) -> Slices[dict[CellIndex, GuessScore]]:
        """By cell index, each candidate that can reveal something and beats those before it."""
        if self._scores is None:
            look = yield from self._look_ahead()
            self._scores, to_beat = {}, 0.0
            with suppress(BudgetError):
                for index in (yield from look.candidates()):
                    score = yield from look.score(index, to_beat)
                    if score.tells and score.worth > to_beat:
                        self._scores[index], to_beat = score, score.worth
        return self._scores

    def _look_ahead(self) -> Slices[LookAhead]:
        return LookAhead(self._odds, (yield from self._all_swaps()), Budget(self._steps))

    def _by_risk(self, cells: Mask) -> list[CellIndex]:
        """The safest first. Of equals, one without a flag, then one with few unknown neighbours."""
        odds = self._odds
        flags, block, unknown = odds.position.flags, odds.position.grid.block, odds.unknown
        ranked = sorted(
            (risk, flags >> index & 1, (block(index) & unknown).bit_count(), index)
            for index, risk in odds.by_index(cells)
        )
        return [index for *_, index in ranked]

    def _safest(self, cells: Mask) -> CellIndex:
        """The first of `_by_risk`, found without going through thousands of cells."""
        odds = self._odds
        least = min(risk for alike, risk in odds.risks if alike & cells)
        tied = cells & sum(alike for alike, risk in odds.risks if risk == least)
        tied = tied & ~odds.position.flags or tied
        return next(indices(lowest(neighbours_in(odds.position.grid, odds.unknown), tied)))

    def _all_swaps(self) -> Slices[list[Swap]]:
        if self._swaps is None:
            self._swaps = yield from self._swaps_with(self._odds.unknown)
        return self._swaps

    def _swaps_with(self, cells: Mask) -> Slices[list[Swap]]:
        with suppress(BudgetError):
            return (yield from swaps(self._odds, cells, Budget(self._steps)))
        return []

    def _unavoidable(self, found: list[Swap]) -> Slices[Mask]:
        with suppress(BudgetError):
            return (yield from unavoidable(self._odds, found, Budget(self._steps)))
        return 0

    @cached_property
    def _whole(self) -> Endgame | None:
        return self._search_of(self._odds.arrangements)

    def _pocket_with(self, cells: Mask) -> Slices[Endgame | None]:
        """The first pocket with one of these cells that is small enough to search."""
        arrangements, budget = self._odds.arrangements, Budget(self._steps)
        with suppress(BudgetError):
            for sweep in filter(arrangements.is_pocket, arrangements.fixed):
                pocket = yield from arrangements.pocket(sweep, budget)
                if sweep.cells & cells and (search := self._search_of(pocket)):
                    return search
        return None

    def _search_of(self, arrangements: Arrangements) -> Endgame | None:
        playable = arrangements.position.covered & ~self._odds.mines
        if playable.bit_count() <= _MOST_CELLS and arrangements.count <= _MOST_ARRANGEMENTS:
            with suppress(BudgetError):
                return Endgame(arrangements, Budget(self._steps))
        return None
