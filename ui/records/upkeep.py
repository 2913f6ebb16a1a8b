"""Brings the digest up to date while the player is not busy, so that nothing waits for it later."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from ui.game.session import Session
from ui.kit.storage import StorageError
from ui.kit.store import Store
from ui.kit.tasks import later, spawn
from ui.records.history import History
from ui.updates import Activity

_AFTER_A_REST_MS = 500


class Upkeep:
    """It waits for a game in play, and for `activities`."""

    def __init__(
        self, history: History, store: Store, session: Session, activities: Sequence[Activity]
    ) -> None:
        self._history = history
        self._session = session
        self._activities = activities
        self._timer: asyncio.Handle | None = None
        self._work: asyncio.Task[None] | None = None
        for signal in (store.rested, session.returned, *(each.rested for each in activities)):
            signal.connect(self._soon)
        # Games may be arriving page after page, and each page would spoil the work.
        history.changed.connect(self._give_way)
        session.moved.connect(lambda *_: self._give_way())
        spawn(self._get_ready())

    async def _get_ready(self) -> None:
        """Check the digest, even during a game: a win needs the answer, and it is little work."""
        if not self._is_held:
            with suppress(StorageError):
                await self._history.digest.is_up_to_date(self._history.player)
        self._soon()

    @property
    def _is_held(self) -> bool:
        return self._session.is_hidden or any(each.busy for each in self._activities)

    def _give_way(self) -> None:
        if self._work:
            self._work.cancel()
        self._soon()

    def _soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        # No timer is needed during a game, as this is called again when the game ends.
        self._timer = None if self._session.in_play else later(_AFTER_A_REST_MS, self._begin)

    def _begin(self) -> None:
        if self._work and not self._work.done():
            self._soon()
        elif not (self._session.in_play or self._is_held):
            self._work = spawn(self._bring_up_to_date())

    async def _bring_up_to_date(self) -> None:
        digest, player = self._history.digest, self._history.player
        # The screens that need the history say so when it cannot be read.
        with suppress(StorageError):
            if not await digest.is_up_to_date(player):
                await digest.figures(player)
                # A digest that was made again is counted now, rather than at the next win.
                await digest.is_up_to_date(player)
