"""Joining, and looking after one's own account."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel
from sqlalchemy import Connection, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from server.accounts.access import authenticate, lock_player, optional_player
from server.accounts.names import clean_name, folded
from server.accounts.progress import Progress, progress, xp_by_day
from server.accounts.withheld_names import refuse_if_withheld
from server.clock import clean_zone
from server.errors import ApiError
from server.http.credentials import key_hash, new_key
from server.http.services import Call
from server.storage.tables import Row, deletions, pairing_codes, player_keys, players


class Profile(Progress):
    id: str
    name: str
    tz: str
    email: str | None
    moderator: bool
    sync: bool
    xp: int
    games_played: int
    games_won: int


class Account(BaseModel):
    key: str
    player: Profile


class Existence(BaseModel):
    exists: bool


def join(call: Call, name: str, tz: str, chosen_key: str | None) -> Account:
    """With a key of the caller's own making, joining again gives the same account."""
    name, tz, key = clean_name(name), clean_zone(tz), chosen_key or new_key()
    database = call.services.database
    try:
        with database.transaction() as connection:
            with refusing_duplicates("name_taken"):
                player = create(connection, new_player_id(), name, call.now, tz=tz)
            refuse_if_withheld(connection, name, call.now)
            with refusing_duplicates("key_taken"):
                return add_key(call, connection, player, key)
    except ApiError as refusal:
        if refusal.code == "name_taken":
            with database.snapshot() as connection:
                earlier = optional_player(call._replace(bearer=key), connection)
                if earlier and earlier.folded_name == folded(name):
                    return Account(key=key, player=profile(call, connection, earlier))
        raise


def exists(call: Call, player_id: str) -> Existence:
    undeleted = players.c.id.not_in(select(deletions.c.player_id))
    live = select(players.c.id).where(players.c.id == player_id, undeleted)
    with call.services.database.read() as connection:
        return Existence(exists=connection.scalar(live) is not None)


def me(call: Call) -> Profile:
    with call.services.database.snapshot() as connection:
        return profile(call, connection, authenticate(call, connection))


def edit(call: Call, name: str | None, tz: str | None) -> Profile:
    with call.services.database.transaction() as connection:
        player_id = authenticate(call, connection).id
        if name is not None:
            rename(connection, player_id, name)
            # Checked afterwards, so that it sees a moderator's rename that this one waited for.
            refuse_if_withheld(connection, name, call.now)
        if tz is not None:
            update_player(connection, player_id, tz=clean_zone(tz))
        return profile(call, connection, lock_player(connection, player_id))


def rotate_key(call: Call, chosen_key: str | None) -> Account:
    """Replace every key, token and device code of the account with one new key."""
    with call.services.database.transaction() as connection, refusing_duplicates("key_taken"):
        player = lock_player(connection, authenticate(call, connection).id)
        # A rotation that held the lock first has revoked the caller's key.
        authenticate(call, connection)
        revoke_access(connection, player)
        return add_key(call, connection, player, chosen_key or new_key())


def revoke_access(connection: Connection, player: Row) -> None:
    connection.execute(delete(player_keys).where(player_keys.c.player_id == player.id))
    connection.execute(delete(pairing_codes).where(pairing_codes.c.player_id == player.id))
    update_player(connection, player.id, token_epoch=player.token_epoch + 1)


def new_player_id() -> str:
    return secrets.token_hex(8)


def create(connection: Connection, player_id: str, name: str, now: int, **more: str) -> Row:
    values = {"id": player_id, "name": name, "folded_name": folded(name), "joined_at": now}
    return connection.execute(insert(players).returning(players), values | more).one()


def update_player(connection: Connection, player_id: str, **values: object) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(values))


def rename(connection: Connection, player_id: str, name: str) -> None:
    name = clean_name(name)
    with refusing_duplicates("name_taken"):
        update_player(connection, player_id, name=name, folded_name=folded(name))


def add_key(call: Call, connection: Connection, player: Row, key: str) -> Account:
    connection.execute(insert(player_keys), {"key_hash": key_hash(key), "player_id": player.id})
    return Account(key=key, player=profile(call, connection, player))


def profile(call: Call, connection: Connection, player: Row) -> Profile:
    days = xp_by_day(connection, player.id)
    return Profile.model_validate(player._asdict() | progress(call, player.xp, days, player.tz))


@contextmanager
def refusing_duplicates(code: str) -> Iterator[None]:
    """Let a unique index decide, as a check beforehand could lose a race."""
    try:
        yield
    except IntegrityError:
        raise ApiError(code) from None
