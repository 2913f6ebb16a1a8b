"""The start of a ranked game: a sealed seed, revealed in exchange for the first cell."""

import hashlib
import secrets

from pydantic import BaseModel
from sqlalchemy import Connection

from engine import LEVELS, RULES_VERSION
from engine.spec import MAX_SIDE
from engine.stream import SEED_BYTES
from server.accounts.access import IS_CALLER, authenticate, credentials
from server.errors import ApiError
from server.http.services import Call
from server.ranked.scoring import Level
from server.storage import allowance
from server.storage.direct import Lookup, Statement, Writes
from server.storage.tables import Record

# A deal and an open are one SQL statement each. Only if it changes no row do further queries find
# out why.
_IS_WELCOME = f"{IS_CALLER} AND NOT banned"
_ON_THE_BOARD = " OR ".join(
    f"level = '{level}' AND :x < {spec.width} AND :y < {spec.height}"
    for level, spec in LEVELS.items()
)
_DEAL = Writes(
    "INSERT INTO games (id, player_id, level, no_guess, rules_version, seed, dealt_at)"
    " SELECT :id, id, :level, :no_guess, :rules_version, :seed, :now"
    f" FROM players WHERE {_IS_WELCOME} AND {allowance.HAS_ROOM}",
    f"UPDATE players SET {allowance.SPEND} WHERE {_IS_WELCOME} AND {allowance.HAS_ROOM}",
)
_FIND = Lookup(
    [
        "id",
        "player_id",
        "level",
        "no_guess",
        "rules_version",
        "seed",
        "opened_at",
        "x",
        "y",
        "log_hash",
        "verdict",
    ],
    "games WHERE id = :id",
)
_OPEN = Statement(
    "UPDATE games SET x = :x, y = :y, opened_at = :now WHERE id = :id AND opened_at IS NULL"
    f" AND player_id = (SELECT id FROM players WHERE {_IS_WELCOME})"
    f" AND ({_ON_THE_BOARD}) RETURNING seed"
)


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
    cost = allowance.terms(call.services.settings, call.now, allowance.GAME_BYTES, new_game=True)
    with call.services.database.write() as connection:
        dealt = _DEAL.run(
            connection,
            id=game_id,
            level=level,
            no_guess=no_guess,
            rules_version=RULES_VERSION,
            seed=seed,
            now=call.now,
            **credentials(call),
            **cost,
        )
        if not dealt:
            authenticate(call, connection)
            raise allowance.used_up(call.now)
    commitment = hashlib.sha256(seed).hexdigest()
    return Deal(id=game_id, commitment=commitment, rules_version=RULES_VERSION)


def open_game(call: Call, game_id: str, x: int, y: int) -> Opening:
    if not (0 <= x < MAX_SIDE and 0 <= y < MAX_SIDE):
        raise ApiError("invalid_cell")
    with call.services.database.write() as connection:
        # Read the clock late: a wait for the database is not the player's time.
        now = call.services.clock()
        if opened := _OPEN.all(connection, id=game_id, x=x, y=y, now=now, **credentials(call)):
            [(seed,)] = opened
        else:
            game = find_game(connection, game_id, authenticate(call, connection).id)
            if (game.x, game.y) != (x, y):
                raise ApiError("invalid_cell" if game.opened_at is None else "already_opened")
            seed = game.seed
    return Opening(seed=seed.hex(), ticket=call.services.signer.ticket(game_id))


def find_game(connection: Connection, game_id: str, owner: str | None = None) -> Record:
    """Another player's game looks the same as none at all."""
    game = _FIND.find(connection, id=game_id)
    if game is None or owner not in (None, game.player_id):
        raise ApiError("not_found", "There is no such game.")
    return game
