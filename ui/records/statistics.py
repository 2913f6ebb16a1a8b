"""What the finished games of one level and mode add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from ui.game.replacements import Replacement
from ui.records.record import Record

BEST_TIMES_KEPT = 5
RECENT_GAMES = 20

# What the solver can say of a loss, the worst first.
CAUSES = ("provable_mine", "wrong_flag", "needless_guess", "worse_guess", "bad_luck", "unknown")


class Summary(NamedTuple):
    """`games` and `timed` are in the order played. A streak is a run of wins."""

    games: list[Record]
    timed: list[Record]
    losses: Counter[str]
    abandoned: int = 0
    longest_streak: int = 0
    streak: int = 0

    @property
    def played(self) -> int:
        return len(self.games)

    @property
    def won(self) -> int:
        return sum(record.won for record in self.games)

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.games else None

    @property
    def best(self) -> list[Record]:
        return sorted(self.timed, key=lambda record: record.time_ms)[:BEST_TIMES_KEPT]

    def recent_win_rates(self) -> list[float]:
        """After each game, the share of wins among the latest few."""
        return recent_means([record.won for record in self.games])


def recent_means(values: Sequence[float]) -> list[float]:
    """After each value, the mean of the latest few."""
    sums = [0, *accumulate(values)]
    return [
        (sums[count] - sums[max(0, count - RECENT_GAMES)]) / min(count, RECENT_GAMES)
        for count in range(1, len(sums))
    ]


def summarise_imported(records: Iterable[Record]) -> Summary:
    """An archive holds the games that were worth saving, so it has no streaks to speak of."""
    games = [record for record in records if record.outcome != "unfinished"]
    return Summary(
        games, [record for record in games if record.won and not record.eased], Counter()
    )


def summarise(
    records: Iterable[Record], abandoned: Sequence[Replacement] = (), causes: Mapping[str, str] = {}
) -> Summary:
    """`records` are in the order played, and `causes` are the solver's, by a record's id."""
    games = [record for record in records if record.counts]
    turns = [(record.ended, record.won) for record in games if record.in_streaks]
    turns += [(game.at, False) for game in abandoned if game.ends_streak]
    wins = [won for _, won in sorted(turns, key=lambda turn: turn[0])]
    streaks = [len(list(run)) for won, run in groupby(wins) if won]
    lost = (causes.get(record.id) for record in games if not record.won)
    return Summary(
        games,
        timed=[record for record in games if record.timed],
        abandoned=len(abandoned),
        longest_streak=max(streaks, default=0),
        streak=streaks[-1] if wins and wins[-1] else 0,
        losses=Counter(cause if cause in CAUSES else "unknown" for cause in lost),
    )
