"""The start of a ranked game: a sealed seed, revealed in exchange for the first cell."""

import hashlib
import secrets

from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, insert, select, update

from engine import LEVELS, RULES_VERSION
from engine.random_stream import SEED_BYTES
from engine.spec import MAX_SIDE
from server.accounts.access import authenticate
from server.errors import ApiError
from server.http.services import Call
from server.ranked.scoring import Level
from server.storage import daily_limit
from server.storage.tables import Row, games

# Built once, because building a statement costs more than running it.
_DEAL = insert(games)
_FIND = select(games).where(games.c.id == bindparam("game"))
_OPEN = update(games).where(games.c.id == bindparam("game"), games.c.opened_at.is_(None))


class Deal(BaseModel):
    id: str
    commitment: str
    rules_version: int


class Opening(BaseModel):
    seed: str
    ticket: str


def deal(call: Call, level: Level, no_guess: bool) -> Deal:
    # Ids that rise with time keep new rows together in the index.
    game_id = f"{call.now:012x}{secrets.token_hex(8)}"
    seed = secrets.token_bytes(SEED_BYTES)
    game = {"id": game_id, "level": level, "no_guess": no_guess, "rules_version": RULES_VERSION}
    settings, size = call.services.settings, daily_limit.GAME_BYTES
    with call.services.database.transaction() as connection:
        player = authenticate(call, connection)
        try:
            daily_limit.spend(connection, settings, player.id, size, call.now, new_game=True)
        except ApiError:
            # The account may have been deleted meanwhile.
            authenticate(call, connection)
            raise
        connection.execute(
            _DEAL, game | {"player_id": player.id, "seed": seed, "dealt_at": call.now}
        )
    commitment = hashlib.sha256(seed).hexdigest()
    return Deal(id=game_id, commitment=commitment, rules_version=RULES_VERSION)


def open_game(call: Call, game_id: str, x: int, y: int) -> Opening:
    if not (0 <= x < MAX_SIDE and 0 <= y < MAX_SIDE):
        raise ApiError("invalid_cell")
    with call.services.database.write() as connection:
        game = find_game(connection, game_id, authenticate(call, connection).id)
        spec = LEVELS[game.level]
        # Read the clock late: a wait for the database is not the player's time.
        opening = {"game": game_id, "x": x, "y": y, "opened_at": call.services.clock()}
        if x >= spec.width or y >= spec.height or not connection.execute(_OPEN, opening).rowcount:
            # Another request may have opened it since it was read.
            game = find_game(connection, game_id)
            if (game.x, game.y) != (x, y):
                raise ApiError("invalid_cell" if game.opened_at is None else "already_opened")
    return Opening(seed=game.seed.hex(), ticket=call.services.signer.ticket(game_id))


def find_game(connection: Connection, game_id: str, owner: str | None = None) -> Row:
    """Another player's game looks the same as none at all."""
    game = connection.execute(_FIND, {"game": game_id}).first()
    if game is None or owner not in (None, game.player_id):
        raise ApiError("not_found", "There is no such game.")
    return game
