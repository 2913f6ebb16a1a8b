"""The start of a ranked game: a sealed seed, revealed in exchange for the first cell."""

import hashlib
import secrets

from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, insert, select, update

from engine import LEVELS, RULES_VERSION
from engine.stream import SEED_BYTES
from server.access import authenticate
from server.errors import ApiError
from server.scoring import Level
from server.services import Call
from server.storage.tables import Record, games

_this_game = games.c.id == bindparam("game")
_DEAL = insert(games)
_FIND = select(
    *games.c["id", "player_id", "level", "no_guess", "seed", "opened_at", "x", "y"],
    *games.c["log_hash", "verdict"],
).where(_this_game)
_OPEN = update(games).where(_this_game, games.c.opened_at.is_(None))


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
    game = {"id": game_id, "level": level, "no_guess": no_guess, "seed": seed, "dealt_at": call.now}
    with call.services.database.write() as connection:
        player = authenticate(call, connection)
        connection.execute(_DEAL, game | {"player_id": player.id, "rules_version": RULES_VERSION})
    commitment = hashlib.sha256(seed).hexdigest()
    return Deal(id=game_id, commitment=commitment, rules_version=RULES_VERSION)


def open_game(call: Call, game_id: str, x: int, y: int) -> Opening:
    with call.services.database.write() as connection:
        game = find_game(connection, game_id, authenticate(call, connection).id)
        spec = LEVELS[game.level]
        if not (0 <= x < spec.width and 0 <= y < spec.height):
            raise ApiError("invalid_cell")
        # Read the clock late: a wait for the database is not the player's time.
        opening = {"game": game_id, "x": x, "y": y, "opened_at": call.services.clock()}
        if not connection.execute(_OPEN, opening).rowcount:
            game = find_game(connection, game_id)
            if (game.x, game.y) != (x, y):
                raise ApiError("already_opened")
    return Opening(seed=game.seed.hex(), ticket=call.services.signer.ticket(game_id))


def find_game(connection: Connection, game_id: str, owner: str | None = None) -> Record:
    """Another player's game looks the same as none at all."""
    game = connection.execute(_FIND, {"game": game_id}).first()
    if game is None or owner not in (None, game.player_id):
        raise ApiError("not_found", "There is no such game.")
    return game
