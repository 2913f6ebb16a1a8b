"""Notices what earlier releases have stored, also from a tab that is still open, and moves it."""

import asyncio

from ui.kit.device import Preferences, TimeSource
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.storage import keys, rescue
from ui.storage.database import StorageError, overlaps
from ui.storage.players import ROOT, Players

# It is left, or a tab of the last release would fetch all of its games again.
BOOKMARK = "sync/bookmark"
_FACTS = (keys.SAVES, keys.RECORDS, "helped/", *keys.LOOSE)


class Upgrade:
    def __init__(self, players: Players, preferences: Preferences, time: TimeSource) -> None:
        self._players = players
        self._time = time
        self._due = True
        self._task: asyncio.Task[bool] | None = None
        self._has_saves = asyncio.Event()
        self.progressed: Signal[[float | None]] = Signal()
        rescue.Rescue(players.everything, preferences, rescue.KEY)
        players.everything.changed.connect(self._changed)

    async def games_in_progress(self) -> None:
        """Wait for those to be moved, as the page starts with one. The rest follows."""
        self._begin()
        await self._has_saves.wait()

    async def finished(self) -> None:
        """Raises StorageError, as a partly moved history would look partly lost."""
        if not await asyncio.shield(self._begin()):
            raise StorageError("what an earlier release stored could not be read")

    def _changed(self, prefix: str) -> None:
        if any(overlaps(prefix, kind) for kind in _FACTS):
            self._due = True
            self._begin()

    def _begin(self) -> "asyncio.Task[bool]":
        if self._task is None or (self._task.done() and self._due):
            self._task = spawn(self._run())
        return self._task

    async def _run(self) -> bool:
        try:
            while self._due:
                self._due = False
                if await self._has_old_keys():
                    # Imported here, as most starts have no need of it.
                    from ui.records.merging.old.migration import Migration

                    migration = Migration(self._players, self._time, self.progressed.emit)
                    await migration.move_saves()
                    self._has_saves.set()
                    await migration.move_the_rest()
        except StorageError:
            self._due = True
        finally:
            self._has_saves.set()
        return not self._due

    async def _has_old_keys(self) -> bool:
        """Every old key sorts before the players' folders."""
        store = self._players.everything
        if (first := await store.first_key("")) == BOOKMARK:
            first = await store.first_key("", BOOKMARK)
        return first is not None and first < ROOT
