"""Email and password: a second way into the same account."""

import hashlib

from sqlalchemy import select

from server.accounts.access import authenticate, lock_player, unless_banned
from server.accounts.names import clean_email
from server.accounts.passwords import hash_password, password_matches
from server.accounts.players import (
    Account,
    Profile,
    add_key,
    create,
    new_player_id,
    profile,
    refusing_duplicates,
    update_player,
)
from server.clock import DAY_MS
from server.errors import ApiError
from server.http.credentials import new_key
from server.http.services import Call
from server.storage.tables import Row, players

MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 1024


def set_login(call: Call, email: str, password: str) -> Profile:
    """Add or replace the caller's email and password. Keys go on working; tokens do not."""
    database = call.services.database
    with database.read() as connection:
        player_id = authenticate(call, connection).id
    login = _new_login(email, password, MIN_PASSWORD_LENGTH)
    with database.transaction() as connection, refusing_duplicates("email_taken"):
        update_player(connection, player_id, **login, token_epoch=players.c.token_epoch + 1)
        return profile(call, connection, lock_player(connection, player_id))


def sign_in(call: Call, email: str, password: str) -> Account:
    """One more key for the account, so that no other device is signed out."""
    player = check_password(call, email, password)
    with call.services.database.transaction() as connection:
        return add_key(call, connection, player, new_key())


def register(call: Call, email: str, password: str) -> Row:
    # Classic front ends have password rules of their own, and must work unchanged.
    login = _new_login(email, password, min_length=1)
    player_id = new_player_id()
    with call.services.database.write() as connection, refusing_duplicates("email_taken"):
        return create(
            connection, player_id, f"Player {player_id[:12]}", call.now, tz="UTC", **login
        )


def check_password(call: Call, email: str, password: str) -> Row:
    email = clean_email(email)
    call.services.rate_limiter.count(
        "password", call.address, hashlib.sha256(email.encode()).hexdigest()
    )
    with call.services.database.read() as connection:
        player = connection.execute(select(players).where(players.c.email == email)).first()
    if not password_matches(player.password_hash if player else None, password) or not player:
        raise ApiError("wrong_login")
    return unless_banned(player)


def token_for(call: Call, player: Row) -> str:
    """For the classic API, which has tokens in place of keys."""
    expires_at = call.now + call.services.settings.token_days * DAY_MS
    return call.services.signer.token(player.id, player.token_epoch, expires_at)


def _new_login(email: str, password: str, min_length: int) -> dict[str, str]:
    email = clean_email(email)
    if not min_length <= len(password) <= MAX_PASSWORD_LENGTH:
        message = f"A password has {min_length} to {MAX_PASSWORD_LENGTH} characters."
        raise ApiError("invalid_password", message)
    return {"email": email, "password_hash": hash_password(password)}
