"""Today's date, which can change while a screen is open."""

import asyncio
from collections.abc import Callable
from datetime import date

from ui.kit.device import TimeSource

YEAR_9999 = 253_370_764_800_000

# A timer set for midnight would come late on a device that has slept.
_CHECK_SECONDS = 1


def checked_time(milliseconds: object) -> int:
    """A stored moment or duration. Raises ValueError for one that no date could hold."""
    if type(milliseconds) is not int or not 0 <= milliseconds < YEAR_9999:
        raise ValueError("not a time")
    return milliseconds


def checked_day(day: str) -> str:
    """A stored date. Raises ValueError."""
    if date.fromisoformat(day).isoformat() != day:
        raise ValueError("not a date")
    return day


def date_now(time: TimeSource) -> date:
    return time.day_of(time.wall())


async def follow_date(time: TimeSource, show: Callable[[date], object]) -> None:
    """Show the date now and whenever it changes, until this is cancelled."""
    shown = None
    while True:
        if (today := date_now(time)) != shown:
            shown = today
            show(today)
        await asyncio.sleep(_CHECK_SECONDS)
