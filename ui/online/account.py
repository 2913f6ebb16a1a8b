"""Who is signed in. The key alone is the account; the profile is a copy for use offline."""

import json
from contextlib import suppress
from hashlib import sha256
from typing import Any

from ui.kit.device import Platform, Preferences
from ui.kit.signal import Signal
from ui.kit.storage import UNREADABLE, Facts, StorageError
from ui.kit.tasks import spawn
from ui.online.api import UNREACHABLE, Api, ApiError
from ui.records.history import History
from ui.records.record import GUEST

KEY = "minesweeper.key"
PROFILE = "minesweeper.profile"
# A rotation's new key, kept from before it is sent in case the reply is lost.
_NEXT_KEY = "minesweeper.next-key"

# The ways in which the server can turn a key away.
DEAD_KEY, BANNED = "unauthorized", "banned"

Profile = dict[str, Any]


def _fingerprint(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:16]


class Account:
    def __init__(
        self, api: Api, preferences: Preferences, history: History, platform: Platform
    ) -> None:
        self.api = api
        self._preferences = preferences
        self.history = history
        self._platform = platform
        self.key: str | None = None
        self.profile: Profile | None = None
        # When the server gave the profile, if that is known.
        self.profile_at: int | None = None
        # Why the server turned the key away, if it did. The key is kept, in case that changes.
        self.refusal: str | None = None
        self.changed: Signal[[]] = Signal()
        self._edits = 0
        self._deleting: str | None = None
        self.reload()

    @property
    def active(self) -> bool:
        return self.key is not None and self.refusal is None

    @property
    def player(self) -> str:
        """Whose games these are. A key whose profile has not yet come plays as a guest."""
        return self.history.player

    def reload(self) -> None:
        """Take the key and its profile from storage, where another tab may have changed them."""
        self.key = self._preferences.get(KEY) or None
        self.profile = self.profile_at = self.refusal = None
        player = GUEST
        with suppress(*UNREADABLE):
            stored = json.loads(self._preferences.get(PROFILE) or "")
            if self.key and stored["key"] == _fingerprint(self.key):
                self.profile_at, self.refusal = stored.get("at"), stored.get("refusal")
                player, self.profile = stored["player"]["id"], stored["player"]
        self.history.player = player
        self.changed.emit()

    async def call(self, method: str, path: str, body: object = None) -> dict[str, Any]:
        """A call with the key, which notes it if the server no longer takes that key."""
        key = self.key
        try:
            return await self.api.call(method, path, key, body)
        except ApiError as error:
            if key and error.code in (DEAD_KEY, BANNED) and key != self._deleting:
                await self._note_refusal(key, error.code)
            raise

    async def refresh(self) -> bool:
        """Fetch the profile, and say whether the server gave it."""
        key, edits = self.key, self._edits
        if key is None:
            return False
        try:
            profile = await self.call("GET", "me")
            # The reply to a change that was made meanwhile is newer than this one.
            if edits == self._edits:
                self._update(key, profile)
        except ApiError:
            return False
        return True

    async def update(self, **fields: str) -> None:
        await self._edit("PATCH", "me", fields)

    async def switch_sync(self, on: bool) -> None:
        await self._edit("PUT", "me/sync", {"on": on})

    async def set_login(self, email: str, password: str) -> None:
        await self._edit("PUT", "me/login", {"email": email, "password": password})

    async def rotate_key(self) -> None:
        # An earlier attempt may yet get through, so its key is offered again rather than lost.
        next_key = self._preferences.get(_NEXT_KEY) or self._platform.random_bytes(32).hex()
        self._preferences.set(_NEXT_KEY, next_key)
        key = self.key
        try:
            reply = await self.call("POST", "me/key", {"key": next_key})
        except ApiError:
            await self.refresh()
            if self.key != next_key:
                raise
        else:
            if self._still_has(key):
                self.adopt(next_key, reply.get("player"))

    def adopt(self, key: object, profile: object) -> None:
        """Make this the device's key, whichever it had."""
        if not isinstance(key, str) or not isinstance(profile, dict) or "id" not in profile:
            raise ApiError(UNREACHABLE)
        if key != self.key:
            self._preferences.set(_NEXT_KEY, None)
        self._store(key, profile, self._platform.wall(), refusal=None)
        self._preferences.set(KEY, key)
        self.reload()

    def sign_out(self) -> None:
        for name in (KEY, PROFILE, _NEXT_KEY):
            self._preferences.set(name, None)
        self.reload()

    async def leave_as_guest(self) -> None:
        """Sign out, and make the account's games here the guest's. Raises StorageError."""
        self._hand_over_and_leave(self.key, await self.history.handover(self.player, GUEST))

    async def delete(self) -> None:
        """Delete the account on the server. Its games on this device become the guest's.

        If they cannot be read it raises StorageError, and the account is left as it is.
        """
        key, handover = self.key, await self.history.handover(self.player, GUEST)
        # Other calls that are under way will now be refused, which the player need not be told.
        self._deleting = key
        try:
            await self.api.call("DELETE", "me", key)
        except ApiError:
            self._deleting = None
            # It may have been deleted, and only the reply lost.
            await self.refresh()
            raise
        if self._still_has(key):
            # Sync may have brought more games in the meantime.
            with suppress(StorageError):
                handover = await self.history.handover(self.player, GUEST)
        self._hand_over_and_leave(key, handover)

    async def is_gone(self, player: str) -> bool:
        """Whether the server says that there is no such account. False if it does not answer."""
        if not player.isalnum():
            return True
        try:
            return (await self.api.call("GET", f"players/{player}/exists")).get("exists") is False
        except ApiError:
            return False

    def _hand_over_and_leave(self, key: str | None, handover: Facts) -> None:
        self.history.accept(handover)
        if self._still_has(key):
            self.sign_out()

    async def _edit(self, method: str, path: str, body: object) -> None:
        key = self.key
        try:
            profile = await self.call(method, path, body)
        except ApiError as error:
            if error.code == UNREACHABLE:
                # The change may have been made, and only the reply lost.
                spawn(self.refresh())
            raise
        self._edits += 1
        self._update(key, profile)

    def _update(self, key: str | None, profile: Profile) -> None:
        if self._still_has(key):
            self.adopt(key, profile)

    async def _note_refusal(self, key: str, code: str) -> None:
        if code == DEAD_KEY and (next_key := self._preferences.get(_NEXT_KEY)):
            # This device's own rotation may be what ended the key.
            try:
                profile = await self.api.call("GET", "me", next_key)
                if self._still_has(key):
                    self.adopt(next_key, profile)
            except ApiError as error:
                if error.code != DEAD_KEY:
                    return
        if self._still_has(key) and code != self.refusal:
            self._store(key, self.profile, self.profile_at, code)
            self.reload()

    def _still_has(self, key: str | None) -> bool:
        """It asks storage, as another tab's change may not have been heard of yet."""
        return key is not None and key == self._preferences.get(KEY)

    def _store(self, key: str, player: Profile | None, at: int | None, refusal: str | None) -> None:
        stored = {"key": _fingerprint(key), "player": player, "at": at, "refusal": refusal}
        self._preferences.set(PROFILE, json.dumps(stored))
