"""Who is calling."""

from sqlalchemy import Connection, bindparam, select

from server.errors import ApiError
from server.http.credentials import key_hash
from server.http.services import Call
from server.storage.tables import Row, player_keys, players

_BY_KEY = select(players).join(player_keys).where(player_keys.c.key_hash == bindparam("key_hash"))
_BY_ID = select(players).where(players.c.id == bindparam("id"))
_BY_TOKEN = _BY_ID.where(players.c.token_epoch == bindparam("epoch"))
_LOCKED = _BY_ID.with_for_update(key_share=True)


def identify(call: Call, connection: Connection) -> Row:
    """The player whose key or token the call carries, banned or not."""
    if "." in call.bearer:
        player_id, epoch = call.services.signer.read_token(call.bearer, call.now)
        player = connection.execute(_BY_TOKEN, {"id": player_id, "epoch": epoch}).first()
    else:
        player = connection.execute(_BY_KEY, {"key_hash": key_hash(call.bearer)}).first()
    if player is None:
        raise ApiError("unauthorized")
    return player


def authenticate(call: Call, connection: Connection) -> Row:
    return unless_banned(identify(call, connection))


def optional_player(call: Call, connection: Connection) -> Row | None:
    """For public routes, where a stale key must not stop anyone from looking."""
    try:
        return authenticate(call, connection) if call.bearer else None
    except ApiError:
        return None


def require_moderator(call: Call, connection: Connection) -> Row:
    player = authenticate(call, connection)
    if not player.moderator:
        raise ApiError("forbidden")
    return player


def unless_banned(player: Row) -> Row:
    if player.banned:
        raise ApiError("banned")
    return player


def lock_player(connection: Connection, player_id: str) -> Row:
    """The player's row, which no other transaction can change until this one ends."""
    player = connection.execute(_LOCKED, {"id": player_id}).first()
    if player is None:
        raise ApiError("not_found", "There is no such player.")
    return player
