"""What a player has reached: the level that their XP gives, and their streak of days."""

from collections.abc import Iterable
from datetime import date, timedelta
from math import isqrt

from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, select

from server.clock import day_of
from server.http.services import Call
from server.settings import Scoring
from server.storage.tables import play_days

_DAYS = select(*play_days.c["day", "xp"]).where(play_days.c.player_id == bindparam("player"))


class Progress(BaseModel):
    level: int
    level_xp: int
    next_level_xp: int
    streak: int


def xp_by_day(connection: Connection, player_id: str) -> dict[date, int]:
    return {row.day: row.xp for row in connection.execute(_DAYS, {"player": player_id})}


def progress(call: Call, xp: int, days: dict[date, int], tz: str) -> dict[str, int]:
    """The fields of `Progress`."""
    rules = call.services.settings.scoring
    level = level_for(rules, xp)
    return {
        "level": level,
        "level_xp": level_start(rules, level),
        "next_level_xp": level_start(rules, level + 1),
        "streak": streak(days, day_of(call.now, tz)),
    }


def level_for(rules: Scoring, xp: int) -> int:
    """The highest level that begins at or below `xp`."""
    return (1 + isqrt(1 + 8 * (xp // rules.level_step_xp))) // 2


def level_start(rules: Scoring, level: int) -> int:
    return rules.level_step_xp * level * (level - 1) // 2


def streak(days_played: Iterable[date], today: date) -> int:
    """Days played in a row. The run is not broken until a whole day has been missed."""
    days = set(days_played)
    # The last day can lie ahead of today for a player who has moved west.
    last = max(days, default=date.min)
    if (today - last).days > 1:
        return 0
    length = 1
    while last - timedelta(length) in days:
        length += 1
    return length
