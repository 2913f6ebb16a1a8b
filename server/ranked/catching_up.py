"""Putting the no-flags boards right after an older release has shared the database.

Its processes record wins without looking for flags. When one of them moderates a player, it also
takes them off every board that it does not know.
"""

import logging
import struct
from typing import Any

from sqlalchemy import Select, Update, select, update

from engine import LEVELS, Board
from engine.grid import Grid
from engine.tally import tally
from server.http.services import Services
from server.ranked.verification import unpack
from server.storage import standings
from server.storage.tables import Record, audit_log, games, players

_UNREAD_GAMES = select(*games.c["id", "player_id", "level", "mine_mask", "moves"]).where(
    games.c.moves.is_not(None), games.c.no_flags.is_(None)
)
_OLDER_DECISIONS = select(*audit_log.c["id", "player_id"]).where(audit_log.c.needs_rebuild)

_log = logging.getLogger(__name__)


def catch_up(services: Services) -> None:
    while game := _first(services, _UNREAD_GAMES):
        mark = update(games).where(games.c.id == game.id).values(no_flags=_places_no_flag(game))
        _rebuild(services, game.player_id, mark)
    while entry := _first(services, _OLDER_DECISIONS):
        mark = update(audit_log).where(audit_log.c.id == entry.id).values(needs_rebuild=False)
        _rebuild(services, entry.player_id, mark)


def _first(services: Services, query: Select[*tuple[Any, ...]]) -> Record | None:
    with services.database.read() as connection:
        return connection.execute(query.limit(1)).first()


def _places_no_flag(game: Record) -> bool:
    """False too for a damaged game, which must not hold up those behind it."""
    try:
        spec = LEVELS[game.level]
        board = Board(Grid(spec.width, spec.height), game.mine_mask)
        numbers = tally(board, unpack(game.moves))
    except (AttributeError, LookupError, TypeError, ValueError, struct.error):
        _log.warning("Game %s cannot be read, so it stays off the no-flags boards", game.id)
        return False
    return numbers.status == "won" and not numbers.used_flags


def _rebuild(services: Services, player_id: str, mark: Update) -> None:
    """The account may have been deleted since."""
    lock = select(players.c.id).where(players.c.id == player_id).with_for_update(key_share=True)
    with services.database.transaction() as connection:
        player = connection.execute(lock).first()
        connection.execute(mark)
        if player:
            standings.rebuild(connection, player_id, services.clock())
