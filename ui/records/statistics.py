"""What the finished games of one level and mode add up to."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, groupby
from typing import NamedTuple

from ui.records.history import Record

BEST_TIMES_KEPT = 5
RECENT_GAMES = 20

# Any other cause that the solver names is a mistake: a safer move was there to be found.
_NOT_MISTAKES = {"bad_luck": "bad_luck", "unknown": "unknown", None: "unknown"}


class Summary(NamedTuple):
    """`games` and `timed` are in the order played, and `streaks` are the runs of wins in it."""

    games: list[Record]
    timed: list[Record]
    streaks: list[int]
    losses: Counter[str]

    @property
    def played(self) -> int:
        return len(self.games)

    @property
    def won(self) -> int:
        return sum(self.streaks)

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.games else None

    @property
    def streak(self) -> int:
        return self.streaks[-1] if self.games and self.games[-1].won else 0

    @property
    def longest_streak(self) -> int:
        return max(self.streaks, default=0)

    @property
    def best(self) -> list[Record]:
        return sorted(self.timed, key=lambda record: record.time_ms)[:BEST_TIMES_KEPT]

    def recent_win_rates(self) -> list[float]:
        """After each game, the share of wins among the latest few."""
        wins = [0, *accumulate(record.won for record in self.games)]
        return [
            (wins[count] - wins[max(0, count - RECENT_GAMES)]) / min(count, RECENT_GAMES)
            for count in range(1, len(wins))
        ]


def summarise(records: Iterable[Record]) -> Summary:
    """Sum up records that are in the order they were played."""
    games = [record for record in records if record.counts]
    runs = groupby(record.won for record in games)
    faults = (record.fault for record in games if not record.won)
    return Summary(
        games,
        timed=[record for record in games if record.timed],
        streaks=[len(list(run)) for won, run in runs if won],
        losses=Counter(_NOT_MISTAKES.get(fault, "mistake") for fault in faults),
    )
