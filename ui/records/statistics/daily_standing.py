"""How a player stands with the daily board on one date."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import date, timedelta

from ui.kit.dates import date_now
from ui.kit.device import TimeSource
from ui.records.record import Record
from ui.records.statistics.daily_calendar import HowSolved, days_in_a_row, how_solved, solved_days

_MINUTE_MS = 60_000
# A day is longest when the clocks go back.
_MOST_MINUTES = 26 * 60


class DailyStanding:
    def __init__(self, games: Sequence[Record], today: date) -> None:
        """`games` are the daily's, oldest first."""
        self.games = games
        self.today = today
        self.solved = solved_days(games)
        self.streak = days_in_a_row(self.solved, today)

    @property
    def todays(self) -> Record | None:
        """The solve that today's board has had today."""
        record = self.solved.get(self.today.isoformat())
        return record if record and record.on_its_day else None

    def week(self) -> dict[str, HowSolved | None]:
        """The last seven days, ending with today."""
        days = ((self.today - timedelta(days=back)).isoformat() for back in range(6, -1, -1))
        return {day: how_solved(self.solved[day]) if day in self.solved else None for day in days}


def minutes_to_next_board(time: TimeSource) -> int:
    """Rounded up. The device's calendar is searched, as only it knows of summer time."""
    now, today = time.wall(), date_now(time)

    def is_tomorrow(minutes: int) -> bool:
        return time.day_of(now + minutes * _MINUTE_MS) > today

    return bisect_left(range(_MOST_MINUTES), True, key=is_tomorrow)
