"""The ways into an account. Each is safe to repeat after a lost reply."""

import re
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import Any

from ui.kit.device import Platform, Preferences
from ui.online.account import DEAD_KEY, Account
from ui.online.api import UNREACHABLE, ApiError

# The secret that new keys are derived from. It is kept until the server has accepted one.
_SECRET = "minesweeper.key-secret"

Reply = dict[str, Any]


class KeyInUseError(Exception):
    """The device has another key that works. Ask the player, call `allow_replacing`, and repeat."""


class Entrance:
    """Each way in raises ApiError or KeyInUseError."""

    def __init__(self, account: Account, preferences: Preferences, platform: Platform) -> None:
        self._account = account
        self._api = account.api
        self._preferences = preferences
        self._platform = platform
        self._secret = ""
        self._replaceable: str | None = None

    def allow_replacing(self) -> None:
        self._replaceable = self._account.key

    async def join(self, name: str, time_zone: str) -> None:
        async def request() -> Reply:
            body = {"name": name, "key": self._key_for("".join(name.casefold().split()))}
            try:
                return await self._api.call("POST", "players", body=body | {"tz": time_zone})
            except ApiError as error:
                if error.code != "invalid_tz":
                    raise
                return await self._api.call("POST", "players", body=body)

        await self._enter(request, with_guest_games=True)

    async def use_key(self, typed: str) -> None:
        # A pasted key often brings spaces or a line break with it.
        key = "".join(typed.split()).lower()
        if not re.fullmatch("[0-9a-f]{64}", key):
            raise ApiError("unauthorized")

        async def request() -> Reply:
            return {"key": key, "player": await self._api.call("GET", "me", key)}

        await self._enter(request)

    async def use_email(self, email: str, password: str) -> None:
        login = {"email": email, "password": password}
        await self._enter(lambda: self._api.call("POST", "keys", body=login))

    async def owner_of(self, code: str) -> Reply:
        """The `id` and `name` of the account that a code leads to. The code is not used up."""
        reply = await self._api.call("POST", "pairing/check", body=self._claim(code))
        if not {"id", "name"} <= reply.keys():
            raise ApiError(UNREACHABLE)
        return reply

    async def use_code(self, code: str) -> None:
        await self._enter(lambda: self._api.call("POST", "pairing/claim", body=self._claim(code)))

    def _claim(self, code: str) -> dict[str, str]:
        return {"code": code, "key": self._key_for("".join(filter(str.isalnum, code.upper())))}

    def _key_for(self, purpose: str) -> str:
        """Derive a key from the request, so that a retry sends the server the same key."""
        if not self._secret:
            self._secret = self._preferences.get(_SECRET) or self._platform.random_bytes(32).hex()
            self._preferences.set(_SECRET, self._secret)
        return sha256(
            f"{self._secret} {self._api.base} {purpose}".encode(errors="replace")
        ).hexdigest()

    async def _enter(
        self, request: Callable[[], Awaitable[Reply]], *, with_guest_games: bool = False
    ) -> None:
        self._check_room_for(None)
        reply = await request()
        # Another tab may have signed in while the server was being asked.
        self._check_room_for(reply.get("key"))
        self._account.adopt(
            reply.get("key"), reply.get("player"), with_guest_games=with_guest_games
        )
        self._secret = ""
        self._preferences.set(_SECRET, None)

    def _check_room_for(self, new_key: object) -> None:
        account = self._account
        account.reload()
        if account.key not in (None, self._replaceable, new_key) and account.refusal != DEAD_KEY:
            raise KeyInUseError
