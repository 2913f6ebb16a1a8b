"""What the ending of a daily board says of the streak, and of the player's other weeks."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from engine.median import median
from ui.kit.translation import Message
from ui.records.record import Record
from ui.records.statistics.daily_standing import DailyStanding

# Nearer than this, two times are not worth telling apart.
_ABOUT_THE_SAME_MS = 1000


class DailyNews(NamedTuple):
    record: Record
    standing: DailyStanding

    @property
    def extends_streak(self) -> bool:
        """Only the first solve on the board's own day does."""
        day = self.record.day
        solves = (g for g in self.standing.games if g.day == day and g.cleared and g.on_its_day)
        return next(solves, None) == self.record

    def comparison(self, duration: Callable[[int], str], weekday: str) -> Message | None:
        """With the fair solves of other boards of its weekday, which are about as hard."""
        record = self.record
        if record.eased:
            return None
        others = sorted(
            game.time_ms
            for game in self.standing.games
            if game.cleared and not game.eased and _is_another_week(game, record)
        )
        if not others:
            return Message("daily.first", {"weekday": weekday})
        usual = median(others)
        if record.time_ms <= others[0] - _ABOUT_THE_SAME_MS:
            key, margin = "daily.best", others[0] - record.time_ms
        elif (margin := abs(record.time_ms - usual)) < _ABOUT_THE_SAME_MS:
            return Message("daily.usual", {"weekday": weekday})
        else:
            key = "daily.faster" if record.time_ms < usual else "daily.slower"
        return Message(key, {"weekday": weekday, "margin": duration(margin)})


def _is_another_week(one: Record, other: Record) -> bool:
    apart = (date.fromisoformat(str(one.day)) - date.fromisoformat(str(other.day))).days
    return apart != 0 and apart % 7 == 0


def next_board(minutes: int) -> Message:
    hours, minutes = divmod(minutes, 60)
    if hours:
        return Message("daily.next.hours", {"hours": hours, "minutes": minutes})
    return Message("daily.next.minutes", {"minutes": minutes})
