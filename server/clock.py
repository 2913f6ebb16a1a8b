"""Server time, in milliseconds since 1970, and the day it falls on."""

import time
from datetime import date, datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from server.errors import ApiError

DAY_MS = 86_400_000


def system_clock() -> int:
    return time.time_ns() // 1_000_000


def day_of(moment: int, tz: str = "UTC") -> date:
    return datetime.fromtimestamp(moment // 1000, ZoneInfo(tz)).date()


def clean_zone(tz: str) -> str:
    if tz not in _zones():
        raise ApiError("invalid_tz")
    return tz


@cache
def _zones() -> frozenset[str]:
    # The package's list, not the host's, so that every process accepts the same names.
    return frozenset(files("tzdata").joinpath("zones").read_text(encoding="ascii").split())
