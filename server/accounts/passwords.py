"""Hashing and checking passwords."""

from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from server.http.credentials import new_key

_hasher = PasswordHasher()


def hash_password(password: str) -> str:
    return _hasher.hash(_password_bytes(password))


def password_matches(stored_hash: str | None, password: str) -> bool:
    """Check a password. It is as slow with no stored hash, so timing reveals no accounts."""
    try:
        return _hasher.verify(stored_hash or _decoy_hash(), _password_bytes(password))
    except VerifyMismatchError:
        return False


@cache
def _decoy_hash() -> str:
    return hash_password(new_key())


def _password_bytes(password: str) -> bytes:
    return password.encode(errors="surrogatepass")
