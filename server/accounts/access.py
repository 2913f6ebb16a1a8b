"""Who is calling."""

from sqlalchemy import Connection

from server.errors import ApiError
from server.http.credentials import key_hash
from server.http.services import Call
from server.storage.direct import Lookup
from server.storage.tables import Record, players

# Picks the caller's row of `players`, given the parameters from `credentials`.
IS_CALLER = (
    "id = coalesce(:token_player, (SELECT player_id FROM player_keys WHERE key_hash = :key_hash))"
    " AND token_epoch = coalesce(:token_epoch, token_epoch)"
)

_CALLER = Lookup(players.c.keys(), f"players WHERE {IS_CALLER}")
_LOCKED = Lookup(players.c.keys(), "players WHERE id = :id", locks_rows=True)


def credentials(call: Call) -> dict[str, object]:
    if "." not in call.bearer:
        return {"key_hash": key_hash(call.bearer), "token_player": None, "token_epoch": None}
    player_id, epoch = call.services.signer.read_token(call.bearer, call.now)
    return {"key_hash": None, "token_player": player_id, "token_epoch": epoch}


def identify(call: Call, connection: Connection) -> Record:
    """The player whose key or token the call carries, banned or not."""
    player = _CALLER.find(connection, **credentials(call))
    if player is None:
        raise ApiError("unauthorized")
    return player


def authenticate(call: Call, connection: Connection) -> Record:
    return unless_banned(identify(call, connection))


def visitor(call: Call, connection: Connection) -> Record | None:
    """For public routes, where a stale key must not stop anyone from looking."""
    try:
        return authenticate(call, connection) if call.bearer else None
    except ApiError:
        return None


def require_moderator(call: Call, connection: Connection) -> Record:
    player = authenticate(call, connection)
    if not player.moderator:
        raise ApiError("forbidden")
    return player


def unless_banned(player: Record) -> Record:
    if player.banned:
        raise ApiError("banned")
    return player


def lock_player(connection: Connection, player_id: str) -> Record:
    """The player's row, which no other transaction can change until this one ends."""
    player = _LOCKED.find(connection, id=player_id)
    if player is None:
        raise ApiError("not_found", "There is no such player.")
    return player
