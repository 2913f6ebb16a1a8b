"""Who is calling."""

from sqlalchemy import Connection

from server.credentials import key_hash
from server.errors import ApiError
from server.services import Call
from server.storage.direct import Lookup
from server.storage.tables import Record, players

_COLUMNS = players.c.keys()
_BY_KEY = Lookup(_COLUMNS, "players JOIN player_keys ON player_id = id WHERE key_hash = :key_hash")
_BY_ID = Lookup(_COLUMNS, "players WHERE id = :id")
_LOCKED = Lookup(_COLUMNS, "players WHERE id = :id", locks_rows=True)


def identify(call: Call, connection: Connection) -> Record:
    """The player whose key or token the call carries, banned or not."""
    if "." in call.bearer:
        player_id, epoch = call.services.signer.read_token(call.bearer, call.now)
        player = _BY_ID.find(connection, id=player_id)
        if player is not None and player.token_epoch != epoch:
            player = None
    else:
        player = _BY_KEY.find(connection, key_hash=key_hash(call.bearer))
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
