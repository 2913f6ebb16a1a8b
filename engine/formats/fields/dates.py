"""When a game started, from the many ways in which files say it."""

import re
from datetime import UTC, datetime, timedelta

# A date outside these years comes from a clock that was never set, or from damage.
_YEARS = range(1990, 2100)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_ARBITER_DATE = re.compile(rb"(\d\d?)[./](\d\d?)[./](\d{4})[. ](\d\d?):(\d\d?):(\d\d?)")


def instant(microseconds: int) -> datetime | None:
    """A count from 1970, in UTC."""
    try:
        return _if_likely(_EPOCH + timedelta(microseconds=microseconds))
    except OverflowError:
        return None


def wall_time(
    year: int, month: int, day: int, hour: int, minute: int, second: int
) -> datetime | None:
    """What the player's clock showed, in a zone that the file does not give."""
    try:
        return _if_likely(datetime(year, month, day, hour, minute, second))
    except ValueError:
        return None


def from_text(text: bytes) -> datetime | None:
    """Arbiter's day.month.year, ISO 8601, or a count from 1970 in s, ms or microseconds."""
    if found := _ARBITER_DATE.match(text):
        day, month, year, *clock = map(int, found.groups())
        return wall_time(year, month, day, *clock)
    try:
        if text.isdigit():
            return next(
                filter(None, (instant(int(text) * unit) for unit in (1, 1000, 10**6))), None
            )
        date = datetime.fromisoformat(text.decode())
        return _if_likely(date.astimezone(UTC) if date.tzinfo else date)
    except (ValueError, OverflowError):
        return None


def _if_likely(date: datetime) -> datetime | None:
    return date if date.year in _YEARS else None
