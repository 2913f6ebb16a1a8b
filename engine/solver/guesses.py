"""Which guess is likeliest to win the game, and whether another was as good."""

from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple

from ..grid import indices
from .arrangements import Arrangements
from .budget import Budget, BudgetError, Slices
from .endgame import Endgame
from .fifty_fifties import Swap, swaps, unavoidable
from .look_ahead import LookAhead, Prospect
from .odds import Odds

# Each method gets this many steps at most. A review allows as many, so it finds the same guess as
# a hint does.
_MOST_STEPS = 200_000
_MOST_ARRANGEMENTS = 2_000
# The search recurses once for each cell that it opens.
_MOST_CELLS = 150
# The look ahead is too rough to tell apart guesses whose worths are this close.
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


class Choice(NamedTuple):
    place: int
    reason: Reason
    win_chance: float | None = None


class Guesses:
    """The moves of one position. A method that runs out of `steps` gives way to a simpler one."""

    def __init__(self, odds: Odds, steps: int) -> None:
        self._odds = odds
        self._steps = min(steps, _MOST_STEPS)
        self._prospects: dict[int, Prospect] | None = None

    def best(self) -> Slices[Choice]:
        """There must be a covered cell that is not a proved mine."""
        odds = self._odds
        if odds.safe:
            return Choice(self._by_risk(odds.safe)[0], "safe", (yield from self._win_chance()))
        if cells := self._unavoidable(self._swaps):
            return Choice(self._by_risk(cells)[0], "fifty_fifty", (yield from self._win_chance()))
        with suppress(BudgetError):
            if whole := self._whole:
                index, wins = yield from whole.best(self._by_risk(odds.unknown))
                return Choice(index, "searched", wins / whole.count)
        with suppress(BudgetError):
            if pocket := self._pocket_with(odds.unknown):
                index, _ = yield from pocket.best(self._by_risk(pocket.cells & odds.unknown))
                return Choice(index, "pocket")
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
        risky = targets & odds.unknown
        for search in (self._whole, self._pocket_with(risky)):
            with suppress(BudgetError):
                if search and not risky & ~search.cells:
                    most = yield from search.wins_after(0)
                    return (yield from search.wins_after(risky)) == most
        if odds.safe or not (prospects := (yield from self._weigh_candidates())):
            return False
        enough, look = _AS_GOOD * max(each.worth for each in prospects.values()), self._look_ahead()
        with suppress(BudgetError):
            for index in keys:
                if (yield from look.prospect(index)).worth >= enough:
                    return True
        return False

    def _win_chance(self) -> Slices[float | None]:
        with suppress(BudgetError):
            if whole := self._whole:
                return (yield from whole.wins_after(0)) / whole.count
        return None

    def _by_looking_ahead(self) -> Slices[Choice]:
        odds, safest = self._odds, self._by_risk(self._odds.unknown)[0]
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
        """By index, each candidate that can tell something and beats those before it."""
        if self._prospects is None:
            look, self._prospects, to_beat = self._look_ahead(), {}, 0.0
            with suppress(BudgetError):
                for index in look.candidates():
                    prospect = yield from look.prospect(index, to_beat)
                    if prospect.tells and prospect.worth > to_beat:
                        self._prospects[index], to_beat = prospect, prospect.worth
        return self._prospects

    def _look_ahead(self) -> LookAhead:
        return LookAhead(self._odds, self._swaps, Budget(self._steps))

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
    def _whole(self) -> Endgame | None:
        return self._search_of(self._odds.arrangements)

    def _pocket_with(self, cells: int) -> Endgame | None:
        """The first pocket with one of these cells that is small enough to search."""
        with suppress(BudgetError):
            for pocket in self._odds.arrangements.pockets(Budget(self._steps)):
                if pocket.position.covered & cells and (search := self._search_of(pocket)):
                    return search
        return None

    def _search_of(self, arrangements: Arrangements) -> Endgame | None:
        playable = arrangements.position.covered & ~self._odds.mines
        if playable.bit_count() <= _MOST_CELLS and arrangements.count <= _MOST_ARRANGEMENTS:
            with suppress(BudgetError):
                return Endgame(arrangements, Budget(self._steps))
        return None
