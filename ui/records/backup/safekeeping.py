"""Asks the browser to keep the player's games, and says once if it will not."""

from asyncio import ensure_future
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from ui.game.session import Session
from ui.kit.device import Preferences
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.records.history.history import History
from ui.records.recorder import Recorder
from ui.storage.database import StorageError

# It is no setting, as a backup must not carry it to another browser.
_TOLD = "minesweeper.told-of-storage"
_DUE = "due"
_GAMES_WORTH_KEEPING = 3


class Safekeeping:
    """`ask` says whether the browser agrees. It waits for a game, as Firefox prompts the player."""

    def __init__(
        self,
        session: Session,
        recorder: Recorder,
        history: History,
        preferences: Preferences,
        profile: Callable[[], Mapping[str, Any] | None],
        ask: Callable[[], Awaitable[bool]],
    ) -> None:
        self._session = session
        self._history = history
        self._preferences = preferences
        self._profile = profile
        self._ask = ask
        self._answer: Awaitable[bool] | None = None
        self.at_risk: Signal[[]] = Signal()
        recorder.recorded.connect(lambda *_: spawn(self._consider()))
        session.replaced.connect(self._tell_if_due)

    async def _consider(self) -> None:
        self._answer = self._answer or ensure_future(self._ask())
        if await self._answer or self._preferences.get(_TOLD):
            return
        with suppress(StorageError):
            if await self._has_something_to_lose() and not self._preferences.get(_TOLD):
                self._preferences.set(_TOLD, _DUE)

    def _tell_if_due(self) -> None:
        """On a new board, where no result card is in the way and no move is under way."""
        if self._preferences.get(_TOLD) == _DUE and not self._session.in_play:
            self._preferences.set(_TOLD, "true")
            self.at_risk.emit()

    async def _has_something_to_lose(self) -> bool:
        if profile := self._profile():
            if not profile.get("email"):
                return True
            if profile.get("sync"):
                return False
        return len(await self._history.sample()) >= _GAMES_WORTH_KEEPING
