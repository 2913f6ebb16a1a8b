"""Whether each ranked time was made without flags, and the boards of those that were.

The layout of a log, the rules of opening, the names of boards and the bands are written out here as
they stood in version 4, so that later changes to the engine or the server cannot alter the result.
"""

import struct
import time
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"

# A log takes up to 70 KB, so this bounds the memory.
_BATCH = 500
_DAY_MS = 86_400_000
_YEAR_9999_MS = 253_370_764_800_000
_BAND_BITS = 7
_SIZES = {"beginner": (9, 9), "intermediate": (16, 16), "expert": (30, 16)}
_MOVE = struct.Struct("<IBBB")
_KIND_OFFSET = 4
_OPEN, _CHORD, _FLAG, _QUESTION, _CLEAR = range(5)

_GAMES_AFTER = sa.text(
    "SELECT id, player_id, level, no_guess, input, status, time_ms, finished_at, mine_mask, moves,"
    "       (SELECT banned FROM players WHERE players.id = player_id) AS banned"
    f" FROM games WHERE id > :after AND moves IS NOT NULL ORDER BY id LIMIT {_BATCH}"
)
_MARK = sa.text("UPDATE games SET no_flags = :no_flags WHERE id IN :ids").bindparams(
    sa.bindparam("ids", expanding=True)
)
_KEEP_THE_BEST = sa.text(
    "INSERT INTO standings (player_id, board, score, achieved_at, game_id)"
    " VALUES (:player, :board, :score, :achieved_at, :game)"
    " ON CONFLICT (player_id, board) DO UPDATE"
    " SET score = excluded.score, achieved_at = excluded.achieved_at, game_id = excluded.game_id"
    " WHERE (excluded.score, excluded.achieved_at, excluded.game_id)"
    "     < (standings.score, standings.achieved_at, standings.game_id)"
)


def upgrade() -> None:
    op.add_column("games", sa.Column("no_flags", sa.Boolean))
    needs_rebuild = sa.Column("needs_rebuild", sa.Boolean, nullable=False, server_default=sa.true())
    op.add_column("audit_log", needs_rebuild)
    op.execute("UPDATE audit_log SET needs_rebuild = false")
    fill_the_boards()
    unread = sa.text("moves IS NOT NULL AND no_flags IS NULL")
    op.create_index(
        "games_with_unread_logs", "games", ["id"], sqlite_where=unread, postgresql_where=unread
    )


def fill_the_boards() -> None:
    """Read every log and fill the no-flags boards, which must be empty. Version 7 does so too."""
    connection = op.get_bind()
    oldest_kept = _periods(_latest_moment(connection) - _DAY_MS)
    for batch in _batches(connection):
        flagless = {
            game.id for game in batch if places_no_flag(game.level, game.mine_mask, game.moves)
        }
        for no_flags, ids in ((True, flagless), (False, {game.id for game in batch} - flagless)):
            if ids:
                connection.execute(_MARK, {"no_flags": no_flags, "ids": sorted(ids)})
        ranked = [game for game in batch if game.id in flagless and _is_on_the_boards(game)]
        if places := [place for game in ranked for place in _places(game, oldest_kept)]:
            connection.execute(_KEEP_THE_BEST, places)
    _count_the_bands()


def places_no_flag(level: str, mine_mask: bytes | None, log: bytes) -> bool:
    """False too if the game cannot be read. A stored log ends at its deciding move."""
    if level not in _SIZES or not isinstance(log, bytes) or not log or len(log) % _MOVE.size:
        return False
    kinds = log[_KIND_OFFSET :: _MOVE.size]
    if max(kinds) > _CLEAR:
        return False
    if _FLAG not in kinds:
        return True
    if not isinstance(mine_mask, bytes) or not mine_mask:
        return False
    return _flags_only_open_cells(*_SIZES[level], int.from_bytes(mine_mask, "little"), log)


def _flags_only_open_cells(width: int, height: int, mines: int, log: bytes) -> bool:
    """Until a flag is placed, no chord opens anything and nothing stops a flood."""
    stride = width + 1
    cells = sum((1 << width) - 1 << y * stride for y in range(height))

    def with_neighbours(mask: int) -> int:
        wide = mask | mask << 1 | mask >> 1
        return (wide | wide << stride | wide >> stride) & cells

    zeros = cells & ~with_neighbours(mines)
    opened = 0
    for _, kind, x, y in _MOVE.iter_unpack(log):
        if x >= width or y >= height:
            return False
        covered = 1 << y * stride + x & ~opened
        if kind == _FLAG and covered:
            return False
        while kind == _OPEN and covered:
            opened |= covered
            covered = with_neighbours(covered & zeros) & ~opened
    return True


def _batches(connection: sa.Connection) -> Iterator[Sequence[Any]]:
    after = ""
    while batch := connection.execute(_GAMES_AFTER, {"after": after}).all():
        yield batch
        after = batch[-1].id


def _latest_moment(connection: sa.Connection) -> int:
    """The earlier of now and the last time made, so that neither one being wrong loses a board."""
    now = time.time_ns() // 1_000_000
    last = connection.scalar(sa.text("SELECT max(finished_at) FROM games WHERE status = 'listed'"))
    return min(now, last) if _is_ms(last) else now


def _is_ms(value: object) -> bool:
    return isinstance(value, int) and 0 <= value < _YEAR_9999_MS


def _is_on_the_boards(game: Any) -> bool:
    # `banned` is null if the player's row is gone.
    is_public = game.status == "listed" and game.banned is not None and not game.banned
    return is_public and _is_ms(game.time_ms) and _is_ms(game.finished_at)


def _periods(moment: int) -> tuple[str, str, str]:
    """How the names of a moment's boards begin. Each kind sorts by date."""
    day = date(1970, 1, 1) + timedelta(days=moment // _DAY_MS)
    return "all", day.strftime("week%G%V"), day.strftime("today%Y%m%d")


def _places(game: Any, oldest_kept: Sequence[str]) -> list[dict[str, object]]:
    mode = "no_guess" if game.no_guess else "standard"
    return [
        {
            "player": game.player_id,
            "board": f"{period}/{game.level}/{mode}/{device}/no_flags",
            "score": game.time_ms,
            "achieved_at": game.finished_at,
            "game": game.id,
        }
        for period, oldest in zip(_periods(game.finished_at), oldest_kept, strict=True)
        if period >= oldest
        for device in {"any", game.input or "any"}
    ]


def _count_the_bands() -> None:
    """A band is a score with all but its highest seven bits cleared."""
    widths = " ".join(
        f"WHEN score < {1 << _BAND_BITS + dropped} THEN {1 << dropped}"
        for dropped in range(_YEAR_9999_MS.bit_length())
    )
    op.execute(
        "INSERT INTO score_bands (board, band, players) SELECT board, band, count(*)"
        f" FROM (SELECT board, score - score % CASE {widths} END AS band"
        "       FROM standings WHERE board LIKE '%/no_flags') AS banded"
        " GROUP BY board, band"
    )
