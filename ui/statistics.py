"""What the finished games of one level and mode add up to."""

from collections.abc import Iterable
from typing import NamedTuple

from ui.history import Record

BEST_TIMES_KEPT = 5


class Summary(NamedTuple):
    played: int
    won: int
    streak: int
    longest_streak: int
    best: list[Record]

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None


def summarise(records: Iterable[Record]) -> Summary:
    """Sum up records that are in the order they were played."""
    counted = [record for record in records if record.counts]
    streak = longest = 0
    for record in counted:
        streak = streak + 1 if record.won else 0
        longest = max(longest, streak)
    timed = sorted((record for record in counted if record.timed), key=lambda won: won.time_ms)
    won = sum(record.won for record in counted)
    return Summary(len(counted), won, streak, longest, timed[:BEST_TIMES_KEPT])
