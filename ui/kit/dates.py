"""Today's date, which can change while a screen is open."""

import asyncio
from collections.abc import Callable
from datetime import date

from ui.kit.device import TimeSource

# A timer set for midnight would come late on a device that has slept.
_CHECK_SECONDS = 1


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
