"""What whoever runs the server can do from the command line, with no key. It is logged too."""

from sqlalchemy import Connection, select

from server.accounts.access import lock_player
from server.accounts.names import folded
from server.accounts.pairing import issue_code
from server.accounts.players import update_player
from server.errors import ApiError
from server.moderation.audit import audit
from server.storage.database import Database
from server.storage.tables import Row, players


def set_moderator(database: Database, name: str, moderator: bool, now: int) -> str:
    """Returns the name as the player spells it."""
    with database.transaction() as connection:
        player = _named(connection, name)
        if player.moderator != moderator:
            update_player(connection, player.id, moderator=moderator)
            audit(connection, now, None, "grant" if moderator else "revoke", player)
        return str(player.name)


def recovery_code(database: Database, name: str, now: int, minutes: int) -> str:
    """A code that signs one device in to this player's account."""
    with database.transaction() as connection:
        player = _named(connection, name)
        if player.banned:
            raise ApiError("banned", f"{player.name} is banned, so no code would work")
        audit(connection, now, None, "recover", player)
        return issue_code(connection, player.id, now, minutes).code


def _named(connection: Connection, name: str) -> Row:
    player_id = connection.scalar(select(players.c.id).where(players.c.folded_name == folded(name)))
    if player_id is None:
        raise ApiError("not_found", f"no player is named {name!r}")
    return lock_player(connection, player_id)
