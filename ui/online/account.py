"""Who is signed in. The key alone is the account; the profile is a copy for use offline."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import Any

from ui.kit.device import Preferences
from ui.kit.signal import Signal
from ui.kit.storage import UNREADABLE, StorageError
from ui.online.api import UNREACHABLE, Api, ApiError
from ui.records.history import History
from ui.records.record import GUEST

KEY = "minesweeper.key"
PROFILE = "minesweeper.profile"
# A rotation's new key, kept from before it is sent in case the reply is lost.
_NEXT_KEY = "minesweeper.next-key"

_REFUSALS = ("unauthorized", "banned")


def _fingerprint(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:16]


class Account:
    def __init__(
        self,
        api: Api,
        preferences: Preferences,
        history: History,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self.api = api
        self._preferences = preferences
        self._history = history
        self._random_bytes = random_bytes
        self.key: str | None = None
        self.profile: dict[str, Any] | None = None
        # Why the server turned the key away, if it did. The key is kept, in case that changes.
        self.refusal: str | None = None
        self.changed: Signal[[]] = Signal()
        self.reload()

    @property
    def active(self) -> bool:
        return self.key is not None and self.refusal is None

    def reload(self) -> None:
        """Take the key and its profile from storage, where another tab may have changed them."""
        key = self._preferences.get(KEY) or None
        if key != self.key:
            self.key, self.refusal = key, None
        try:
            stored = json.loads(self._preferences.get(PROFILE) or "")
            ours = key is not None and stored["key"] == _fingerprint(key)
            self.profile = stored["player"] if ours else None
            self._history.player = self.profile["id"] if self.profile else GUEST
        except UNREADABLE:
            self.profile, self._history.player = None, GUEST
        self.changed.emit()

    async def call(self, method: str, path: str, body: object = None) -> dict[str, Any]:
        """A call with the key, which notes it if the server no longer takes that key."""
        key = self.key
        try:
            return await self.api.call(method, path, key, body)
        except ApiError as error:
            if key and key == self.key and error.code in _REFUSALS and not self.refusal:
                self.refusal = error.code
                self.changed.emit()
            raise

    async def refresh(self) -> None:
        """Fetch the profile, if the server can be reached."""
        key, next_key = self.key, self._preferences.get(_NEXT_KEY)
        if key is None:
            return
        with suppress(ApiError):
            player = await self.call("GET", "me")
            if self.key == key:
                self._adopt(key, player)
        if self.refusal == "unauthorized" and next_key:
            with suppress(ApiError):
                self._adopt(next_key, await self._ask_about(next_key))

    async def join(self, name: str, time_zone: str) -> None:
        try:
            reply = await self.api.call("POST", "players", body={"name": name, "tz": time_zone})
        except ApiError as error:
            if error.code != "invalid_tz":
                raise
            reply = await self.api.call("POST", "players", body={"name": name})
        self._adopt(reply.get("key"), reply.get("player"))
        # If the guest's games cannot be read now, the history offers to adopt them later.
        with suppress(StorageError):
            self._history.accept(await self._history.handover(GUEST, self._history.player))

    async def sign_in_with_key(self, typed: str) -> None:
        # A pasted key often brings spaces or a line break with it.
        key = "".join(typed.split()).lower()
        if not re.fullmatch("[0-9a-f]{64}", key):
            raise ApiError("unauthorized")
        self._adopt(key, await self._ask_about(key))

    async def sign_in_with_email(self, email: str, password: str) -> None:
        reply = await self.api.call("POST", "keys", body={"email": email, "password": password})
        self._adopt(reply.get("key"), reply.get("player"))

    async def update(self, **fields: str) -> None:
        self._adopt(self.key, await self.call("PATCH", "me", fields))

    async def set_login(self, email: str, password: str) -> None:
        login = {"email": email, "password": password}
        self._adopt(self.key, await self.call("PUT", "me/login", login))

    async def rotate_key(self) -> None:
        # An earlier attempt may yet get through, so its key is offered again rather than lost.
        next_key = self._preferences.get(_NEXT_KEY) or self._random_bytes(32).hex()
        self._preferences.set(_NEXT_KEY, next_key)
        try:
            reply = await self.call("POST", "me/key", {"key": next_key})
        except ApiError:
            await self.refresh()
            if self.key != next_key:
                raise
        else:
            self._adopt(reply.get("key"), reply.get("player"))

    def sign_out(self) -> None:
        for name in (KEY, PROFILE, _NEXT_KEY):
            self._preferences.set(name, None)
        self.reload()

    async def delete(self) -> None:
        """Delete the account on the server. Its games on this device become the guest's.

        If they cannot be read it raises StorageError, and the account is left as it is.
        """
        handover = await self._history.handover(self._history.player, GUEST)
        await self.call("DELETE", "me")
        self._history.accept(handover)
        self.sign_out()

    async def _ask_about(self, key: str) -> dict[str, Any]:
        return await self.api.call("GET", "me", key)

    def _adopt(self, key: object, player: object) -> None:
        if not isinstance(key, str) or not isinstance(player, dict) or "id" not in player:
            raise ApiError(UNREACHABLE)
        if key != self.key:
            self._preferences.set(_NEXT_KEY, None)
        self._preferences.set(PROFILE, json.dumps({"key": _fingerprint(key), "player": player}))
        self._preferences.set(KEY, key)
        self.refusal = None
        self.reload()
