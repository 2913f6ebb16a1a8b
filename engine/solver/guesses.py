"""Which guess is likeliest to win the game, and whether another was as good."""

from contextlib import suppress
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

from ..grid import indices
from .budget import Budget, BudgetError, Slices
from .endgame import Endgame
from .fifty_fifties import Swap, swaps, unavoidable
from .look_ahead import LookAhead, Prospect
from .odds import Odds

# The search and the look ahead each get this many steps at most. A review allows as many, so it
# finds the same guess as a hint does.
_MOST_STEPS = 200_000
_MOST_ARRANGEMENTS = 2_000
# The search recurses once for each cell that it opens.
_MOST_CELLS = 150
# The look ahead is too rough to tell apart guesses whose worths are this close.
_AS_GOOD = 0.99

Reason = Literal[
    "safe", "safest", "fifty_fifty", "searched", "progress", "averts_fifty_fifty", "outlook"
]


class Choice(NamedTuple):
    place: int
    reason: Reason
    win_chance: float | None = None


class Guesses:
    """The moves of one position. Work that runs out of `steps` gives way to a simpler method."""

    def __init__(self, odds: Odds, steps: int) -> None:
        self._odds = odds
        self._steps = min(steps, _MOST_STEPS)
        self._prospects: dict[int, Prospect] | None = None

    def best(self) -> Slices[Choice]:
        """There must be a covered cell that is not a proved mine."""
        odds = self._odds
        if odds.safe:
            return Choice(self._first_of(odds.safe), "safe", (yield from self._win_chance()))
        if cells := self._unavoidable(self._swaps):
            return Choice(self._first_of(cells), "fifty_fifty", (yield from self._win_chance()))
        if self._endgame:
            with suppress(BudgetError):
                index, wins = yield from self._endgame.best(self._by_risk(odds.unknown))
                return Choice(index, "searched", wins / self._endgame.count)
        return (yield from self._by_looking_ahead())

    def is_as_good(self, targets: int, risk: float) -> Slices[bool]:
        """Whether opening these cells, with this joint risk, is as good as the best move."""
        odds = self._odds
        # Where one cell carries the whole risk, the others are safe as soon as it is.
        keys = [index for index in indices(targets) if odds.risk(index) == risk]
        forced = self._unavoidable(self._swaps_with(targets))
        if any(forced >> index & 1 for index in keys):
            return True
        if not odds.safe and (yield from self.best()).place in keys:
            return True
        if self._endgame:
            with suppress(BudgetError):
                most = yield from self._endgame.wins_after(0)
                return (yield from self._endgame.wins_after(targets)) == most
        if odds.safe or not keys:
            return False
        prospects = yield from self._weigh_candidates()
        with suppress(BudgetError):
            look = self._look_ahead()
            enough = _AS_GOOD * max((each.worth for each in prospects.values()), default=inf)
            for index in keys:
                if (yield from look.prospect(index)).worth >= enough:
                    return True
        return False

    def _win_chance(self) -> Slices[float | None]:
        if self._endgame:
            with suppress(BudgetError):
                return (yield from self._endgame.wins_after(0)) / self._endgame.count
        return None

    def _by_looking_ahead(self) -> Slices[Choice]:
        odds, safest = self._odds, self._first_of(self._odds.unknown)
        prospects = yield from self._weigh_candidates()
        best = max(prospects, key=lambda index: prospects[index].worth, default=safest)
        if not (extra_risk := odds.risk(best) - odds.risk(safest)):
            return Choice(best, "safest")
        with suppress(BudgetError):
            rival = prospects.get(safest) or (yield from self._look_ahead().prospect(safest))
            if prospects[best].influence - rival.influence >= extra_risk / 2:
                return Choice(best, "averts_fifty_fifty")
            if prospects[best].progress > rival.progress:
                return Choice(best, "progress")
        return Choice(best, "outlook")

    def _weigh_candidates(self) -> Slices[dict[int, Prospect]]:
        """By index, the prospects of the hopeful cells that can tell something."""
        if self._prospects is None:
            look, self._prospects = self._look_ahead(), {}
            with suppress(BudgetError):
                for index in look.candidates():
                    if (prospect := (yield from look.prospect(index))).tells:
                        self._prospects[index] = prospect
        return self._prospects

    def _look_ahead(self) -> LookAhead:
        return LookAhead(self._odds, self._swaps, Budget(self._steps))

    def _first_of(self, cells: int) -> int:
        return self._by_risk(cells)[0]

    def _by_risk(self, cells: int) -> list[int]:
        """The safest first. Of equals, one without a flag, then one with few unknown neighbours."""
        odds = self._odds
        flags, block, unknown = odds.position.flags, odds.position.grid.block, odds.unknown
        ranked = sorted(
            (risk, flags >> index & 1, (block(index) & unknown).bit_count(), index)
            for alike, risk in odds.risks
            for index in indices(alike & cells)
        )
        return [index for *_, index in ranked]

    @cached_property
    def _swaps(self) -> list[Swap]:
        return self._swaps_with(self._odds.unknown)

    def _swaps_with(self, cells: int) -> list[Swap]:
        with suppress(BudgetError):
            return swaps(self._odds, cells, Budget(self._steps))
        return []

    def _unavoidable(self, found: list[Swap]) -> int:
        with suppress(BudgetError):
            return unavoidable(self._odds, found, Budget(self._steps))
        return 0

    @cached_property
    def _endgame(self) -> Endgame | None:
        odds = self._odds
        few_cells = (odds.unknown | odds.safe).bit_count() <= _MOST_CELLS
        if few_cells and odds.arrangements.count <= _MOST_ARRANGEMENTS:
            with suppress(BudgetError):
                return Endgame(odds.arrangements, Budget(self._steps))
        return None
