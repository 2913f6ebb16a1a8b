"""What a request can carry as its bearer: a key, a ticket or a token."""

import hashlib
import hmac
import secrets

import jwt

from server.errors import ApiError

TICKET_PREFIX = "ticket-"

_ALGORITHM = "HS256"


def new_key() -> str:
    return secrets.token_hex(32)


def key_hash(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


class Signer:
    """Makes the credentials that are checked by signature and so need no storing."""

    def __init__(self, secret: bytes) -> None:
        self._ticket_key = hmac.digest(secret, b"tickets", "sha256")
        self._token_key = hmac.digest(secret, b"tokens", "sha256")

    def ticket(self, game_id: str) -> str:
        return TICKET_PREFIX + hmac.digest(self._ticket_key, game_id.encode(), "sha256").hex()

    def is_ticket_for(self, bearer: str, game_id: str) -> bool:
        return hmac.compare_digest(bearer.encode(), self.ticket(game_id).encode())

    def token(self, player_id: str, epoch: int, expires_at: int) -> str:
        claims = {"sub": player_id, "epoch": epoch, "exp": expires_at // 1000}
        return jwt.encode(claims, self._token_key, _ALGORITHM)

    def read_token(self, token: str, now: int) -> tuple[str, int]:
        """The player and epoch that a live token was made for."""
        try:
            claims = jwt.decode(token, self._token_key, [_ALGORITHM], {"verify_exp": False})
        except jwt.InvalidTokenError:
            raise ApiError("unauthorized") from None
        # Expiry goes by the same clock as everything else, not by the library's.
        if claims["exp"] * 1000 <= now:
            raise ApiError("unauthorized", "The token has expired. Log in again.")
        return claims["sub"], claims["epoch"]
