"""What the finished games of one level and mode add up to, in a size that has a limit."""

from operator import add, attrgetter
from typing import Any

from ui.game.replacements import Replacement
from ui.records.record import Record

BEST_TIMES_KEPT = 5
RECENT_GAMES = 20
MOST_COLUMNS = 300
# Speeds and rates are kept in thousandths, since whole numbers are short and add up exactly.
THOUSAND = 1000

# What the solver can say of a loss, the worst first.
CAUSES = ("provable_mine", "wrong_flag", "needless_guess", "worse_guess", "bad_luck", "unknown")


class Series:
    """A value from each game in turn, as the columns of a chart.

    A column stands for `width` games. When there would be too many, every two become one.
    """

    def __init__(self) -> None:
        self.count, self.width = 0, 1
        # When the first and the last game ended.
        self.first = self.last = 0
        self.lows: list[int] = []
        self.highs: list[int] = []
        self._trend_sums: list[int] = []
        self._latest: list[int] = []

    @property
    def trend(self) -> list[float]:
        """For each column, the mean of the latest few values, taken after each of its games."""
        return [
            total / min(self.width, self.count - place * self.width)
            for place, total in enumerate(self._trend_sums)
        ]

    def add(self, value: int, ended: int) -> None:
        latest = self._latest
        latest.append(value)
        del latest[:-RECENT_GAMES]
        trend = sum(latest) // len(latest)
        if self.count == MOST_COLUMNS * self.width:
            self._halve()
        if self.count % self.width:
            self.lows[-1] = min(self.lows[-1], value)
            self.highs[-1] = max(self.highs[-1], value)
            self._trend_sums[-1] += trend
        else:
            self.lows.append(value)
            self.highs.append(value)
            self._trend_sums.append(trend)
        self.first, self.last = self.first if self.count else ended, ended
        self.count += 1

    def _halve(self) -> None:
        self.width *= 2
        self.lows = [*map(min, self.lows[::2], self.lows[1::2])]
        self.highs = [*map(max, self.highs[::2], self.highs[1::2])]
        self._trend_sums = [*map(add, self._trend_sums[::2], self._trend_sums[1::2])]


class Summary:
    """It is given the games in the order played. A streak is a run of wins."""

    def __init__(self) -> None:
        self.won = self.abandoned = self.streak = self.longest_streak = 0
        self.losses = dict.fromkeys(CAUSES, 0)
        self.best: list[Record] = []
        # `outcomes` has 1,000 for each win and 0 for any other game. The others cover timed wins.
        self.outcomes, self.times, self.speeds = Series(), Series(), Series()

    @property
    def played(self) -> int:
        return self.outcomes.count

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None

    def add_own(self, game: Record, cause: str | None) -> None:
        """`game` is one that counts, and `cause` is the solver's word on it if it was lost."""
        self._add(game, timed=game.timed)
        if game.in_streaks:
            self.streak = self.streak + 1 if game.won else 0
            self.longest_streak = max(self.longest_streak, self.streak)
        if not game.won:
            self.losses[_known(cause)] += 1

    def add_imported(self, game: Record) -> None:
        """Add an imported game. It affects no streak, as an archive holds only selected games."""
        if game.outcome != "unfinished":
            self._add(game, timed=game.won and not game.eased)

    def add_abandoned(self, game: Replacement) -> None:
        self.abandoned += 1
        if game.ends_streak:
            self.streak = 0

    def explain_loss(self, cause: str) -> None:
        """Count the cause of a loss that was added without one."""
        self.losses[_known(None)] -= 1
        self.losses[_known(cause)] += 1

    def to_fields(self) -> dict[str, Any]:
        return {name: vars(v) if isinstance(v, Series) else v for name, v in vars(self).items()}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Summary":
        summary = cls()
        for name, value in fields.items():
            if isinstance(series := getattr(summary, name), Series):
                vars(series).update(value)
            else:
                setattr(summary, name, value)
        summary.best = [*map(Record._make, summary.best)]
        return summary

    def _add(self, game: Record, *, timed: bool) -> None:
        self.won += game.won
        self.outcomes.add(THOUSAND * game.won, game.ended)
        if not timed:
            return
        if len(self.best) < BEST_TIMES_KEPT or game.time_ms < self.best[-1].time_ms:
            self.best = sorted((*self.best, game), key=attrgetter("time_ms"))[:BEST_TIMES_KEPT]
        if (speed := game.speed) is not None:
            self.times.add(game.time_ms, game.ended)
            self.speeds.add(round(THOUSAND * speed), game.ended)


def _known(cause: str | None) -> str:
    return cause if cause in CAUSES else "unknown"
