"""How much one account may add to the database in a day, kept in two columns of its row."""

import math

from sqlalchemy import Connection, text

from server.clock import DAY_MS
from server.errors import ApiError
from server.settings import Settings
from server.storage.tables import Record

# A finished game's row and its index entries, less its log or its cells.
GAME_BYTES = 1000

# For statements on `players`, given the parameters from `terms`. A process whose clock is behind
# at midnight must not begin the day again.
_SPENT = "CASE WHEN storage_day < :today THEN 0 ELSE storage_bytes END"
HAS_ROOM = f"{_SPENT} + :size <= :most"
SPEND = (
    f"storage_bytes = {_SPENT} + :size,"
    " storage_day = CASE WHEN storage_day < :today THEN :today ELSE storage_day END"
)

_SPEND_IF_ROOM = text(f"UPDATE players SET {SPEND} WHERE id = :player AND {HAS_ROOM}")
_NO_LIMIT = 2**62


def terms(settings: Settings, now: int, size: int, *, new_game: bool = False) -> dict[str, int]:
    """New games stop at nine tenths, so that the games in play still have room for their logs."""
    most = settings.daily_storage_bytes if settings.rate_limits else _NO_LIMIT
    return {"today": now // DAY_MS, "size": size, "most": most * 9 // 10 if new_game else most}


def spend(connection: Connection, player_id: str, cost: dict[str, int], now: int) -> None:
    if not connection.execute(_SPEND_IF_ROOM, {"player": player_id, **cost}).rowcount:
        raise used_up(now)


def has_room(player: Record, cost: dict[str, int]) -> bool:
    """`HAS_ROOM`, for a row that is already read and locked."""
    spent: int = 0 if player.storage_day < cost["today"] else player.storage_bytes
    return spent + cost["size"] <= cost["most"]


def used_up(now: int) -> ApiError:
    message = "This account has stored all that it may today."
    return ApiError("rate_limited", message, retry_after=math.ceil((DAY_MS - now % DAY_MS) / 1000))
