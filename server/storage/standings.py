"""Keeping the leaderboards in order, and finding a place on one.

A board's standings are sorted by score, then by who got there first, then by player id. Beside
them, `score_bands` counts the standings in each band of about 1% of a score. A rank is the sum of
the better bands plus a count inside one band, so its cost hardly grows with the players.

Whoever changes a player's standings must hold the lock on that player's row.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from sqlalchemy import Connection, delete, select

from server.clock import DAY_MS, day_of
from server.storage.direct import Statement, insert_rows
from server.storage.tables import games, players, standings

Period = Literal["all", "week", "today"]
Input = Literal["mouse", "touch", "keyboard"]

XP_BOARD = "xp"

# Stored bands depend on this.
_BAND_BITS = 7
_LOWEST = -(2**62)
_PERIODS = get_args(Period)
# At the end of a name, since past boards are found by how their names begin.
_NO_FLAGS = "/no_flags"


class Standing(NamedTuple):
    score: int
    achieved_at: int
    game_id: str | None = None


class Place(NamedTuple):
    rank: int
    player_id: str
    name: str
    score: int
    achieved_at: int
    game_id: str | None
    verdict: str | None


_OF_PLAYER = Statement(
    "SELECT board, score, achieved_at, game_id FROM standings WHERE player_id = :player"
)
_PUT_STANDINGS = (
    "INSERT INTO standings (player_id, board, score, achieved_at, game_id) VALUES {rows}"
    " ON CONFLICT (player_id, board) DO UPDATE"
    " SET score = excluded.score, achieved_at = excluded.achieved_at, game_id = excluded.game_id"
)
_ADD_TO_BANDS = (
    "INSERT INTO score_bands (board, band, players) VALUES {rows}"
    " ON CONFLICT (board, band) DO UPDATE SET players = score_bands.players + excluded.players"
)
_SIZE = Statement("SELECT coalesce(sum(players), 0) FROM score_bands WHERE board = :board")
_AHEAD = Statement(
    "SELECT (SELECT coalesce(sum(players), 0) FROM score_bands"
    "        WHERE board = :board AND band < :band)"
    "     + (SELECT count(*) FROM standings"
    "        WHERE board = :board AND score BETWEEN :band AND :score"
    "        AND (score, achieved_at, player_id) < (:score, :achieved_at, :player))"
)
_BAND_AT_OFFSET = Statement(
    "SELECT band, so_far - players"
    " FROM (SELECT band, players, sum(players) OVER (ORDER BY band) AS so_far"
    "       FROM score_bands WHERE board = :board) AS running"
    " WHERE so_far > :offset ORDER BY band LIMIT 1"
)
_VERDICT = Statement("SELECT verdict FROM games WHERE id = :game")
# Verdicts come from a subquery, as a join would leave the planner free to read every game.
_PAGE = Statement(
    "SELECT player_id, name, score, achieved_at, game_id,"
    "       (SELECT verdict FROM games WHERE games.id = game_id)"
    " FROM (SELECT * FROM standings WHERE board = :board AND score >= :band"
    "       ORDER BY score, achieved_at, player_id LIMIT :limit OFFSET :skip) AS page"
    " JOIN players ON id = player_id ORDER BY score, achieved_at, player_id"
)


def time_board(
    level: str,
    no_guess: bool,
    device: Input | None,
    period: Period,
    at: int,
    *,
    no_flags: bool = False,
) -> str:
    """The name of a time board for the period, in UTC, that holds the moment `at`."""
    mode = "no_guess" if no_guess else "standard"
    board = f"{period_prefix(period, at)}/{level}/{mode}/{device or 'any'}"
    return board + _NO_FLAGS if no_flags else board


def period_prefix(period: Period, at: int) -> str:
    """The start of a board's name. Within a kind of period, these sort by date."""
    if period == "all":
        return period
    return _dated_prefix(period, at // DAY_MS)


@lru_cache(maxsize=64)
def _dated_prefix(period: Period, day: int) -> str:
    return day_of(day * DAY_MS).strftime("week%G%V" if period == "week" else "today%Y%m%d")


def boards_for(level: str, no_guess: bool, device: Input, no_flags: bool, at: int) -> list[str]:
    """Every board that a time belongs on, the ordinary all-time one for any input first."""
    boards = [
        time_board(level, no_guess, input_filter, period, at)
        for period in _PERIODS
        for input_filter in (None, device)
    ]
    return boards + [board + _NO_FLAGS for board in boards] if no_flags else boards


def band_of(score: int) -> int:
    """The lowest score of the band that holds this one."""
    dropped_bits = max(0, score.bit_length() - _BAND_BITS)
    return score >> dropped_bits << dropped_bits


def held_by(connection: Connection, player_id: str) -> dict[str, Standing]:
    rows = _OF_PLAYER.all(connection, player=player_id)
    return {board: Standing(*standing) for board, *standing in rows}


def change(
    connection: Connection,
    player_id: str,
    before: Mapping[str, Standing],
    after: Mapping[str, Standing],
) -> None:
    """Take a player from one set of standings to another. Call it once in a transaction."""
    if gone := before.keys() - after.keys():
        mine = standings.c.player_id == player_id
        connection.execute(delete(standings).where(mine, standings.c.board.in_(gone)))
    changed = [board for board in after if after[board] != before.get(board)]
    insert_rows(
        connection, _PUT_STANDINGS, [(player_id, board, *after[board]) for board in changed]
    )

    bands = Counter((board, band_of(after[board].score)) for board in changed)
    left = before.keys() & {*gone, *changed}
    bands.subtract((board, band_of(before[board].score)) for board in left)
    # Every transaction locks bands in the same order, so none can deadlock on them.
    insert_rows(connection, _ADD_TO_BANDS, [(*band, n) for band, n in sorted(bands.items()) if n])


def improved(
    current: Mapping[str, Standing], boards: Iterable[str], standing: Standing
) -> dict[str, Standing]:
    """The boards on which `standing` beats the player's current one."""
    return {
        board: standing for board in boards if board not in current or standing < current[board]
    }


def rebuild(connection: Connection, player_id: str, now: int) -> None:
    """Work a player's standings out afresh from their XP and listed games."""
    player = connection.execute(select(players).where(players.c.id == player_id)).one()
    after: dict[str, Standing] = {}
    if not player.banned:
        if player.xp:
            after[XP_BOARD] = Standing(-player.xp, player.xp_at)
        listed = select(
            *games.c["id", "level", "no_guess", "input", "no_flags", "time_ms", "finished_at"]
        ).where(games.c.player_id == player_id, games.c.status == "listed")
        for game in connection.execute(listed).all():
            kind = game.level, game.no_guess, game.input, bool(game.no_flags)
            running = set(boards_for(*kind, game.finished_at)) & set(boards_for(*kind, now))
            after |= improved(after, running, Standing(game.time_ms, game.finished_at, game.id))
    change(connection, player_id, held_by(connection, player_id), after)


def rank(connection: Connection, board: str, player_id: str, standing: Standing) -> int:
    band = band_of(standing.score)
    [(ahead,)] = _AHEAD.all(
        connection, board=board, band=band, player=player_id, **standing._asdict()
    )
    return int(ahead) + 1


def place_of(connection: Connection, board: str, player_id: str, name: str) -> Place | None:
    standing = held_by(connection, player_id).get(board)
    if standing is None:
        return None
    found = _VERDICT.all(connection, game=standing.game_id) if standing.game_id else []
    verdict = found[0][0] if found else None
    return Place(rank(connection, board, player_id, standing), player_id, name, *standing, verdict)


def size(connection: Connection, board: str) -> int:
    [(count,)] = _SIZE.all(connection, board=board)
    return int(count)


def page(connection: Connection, board: str, offset: int, limit: int) -> list[Place]:
    start = (
        _BAND_AT_OFFSET.all(connection, board=board, offset=offset) if offset else [(_LOWEST, 0)]
    )
    if not start:
        return []
    [(band, ahead)] = start
    rows = _PAGE.all(connection, board=board, band=band, skip=offset - ahead, limit=limit)
    return [Place(rank, *row) for rank, row in enumerate(rows, offset + 1)]
