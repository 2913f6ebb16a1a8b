"""How much one account may add to the database in a day, kept in two columns of its row."""

import math

from sqlalchemy import BigInteger, Connection, bindparam, case, update

from server.clock import DAY_MS
from server.errors import ApiError
from server.settings import Settings
from server.storage.tables import players

# A finished game's row and its index entries, less its log or its cells.
GAME_BYTES = 1000

_NO_LIMIT = 2**62
_TODAY = bindparam("today", type_=BigInteger)
# A process whose clock is behind at midnight must not begin the day again.
_IS_NEW_DAY = players.c.storage_day < _TODAY
_TOTAL = case((_IS_NEW_DAY, 0), else_=players.c.storage_bytes) + bindparam("size")
_SPEND_IF_ROOM = (
    update(players)
    .where(players.c.id == bindparam("player"), bindparam("most", type_=BigInteger) >= _TOTAL)
    .values(
        storage_bytes=_TOTAL, storage_day=case((_IS_NEW_DAY, _TODAY), else_=players.c.storage_day)
    )
)


def spend(
    connection: Connection,
    settings: Settings,
    player_id: str,
    size: int,
    now: int,
    *,
    new_game: bool = False,
) -> None:
    """New games stop at nine tenths, so that the games in play still have room for their logs."""
    most = settings.daily_storage_bytes if settings.rate_limits else _NO_LIMIT
    if new_game:
        most = most * 9 // 10
    values = {"player": player_id, "today": now // DAY_MS, "size": size, "most": most}
    if not connection.execute(_SPEND_IF_ROOM, values).rowcount:
        message = "This account has stored all that it may today."
        seconds_left = math.ceil((DAY_MS - now % DAY_MS) / 1000)
        raise ApiError("rate_limited", message, retry_after=seconds_left)
