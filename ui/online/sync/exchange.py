"""One player's exchange with the server: take what is new there, and send what is new here.

It can be cut off at any point and begun again, in any tab. The server stores a record once however
often it arrives, and a mark is dropped only after its record has arrived.
"""

import json
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from engine.slices import batches
from ui.kit.device import TimeSource
from ui.online.account import Account
from ui.online.api import ApiError
from ui.online.sync.pace import Pace
from ui.online.sync.sender import Sender
from ui.online.sync.server_copy import ServerCopy
from ui.records import record
from ui.records.merging.old.synced import SyncedFacts
from ui.storage import keys
from ui.storage.database import UNREADABLE, Facts, StorageError, compact_json
from ui.storage.journal import BACKLOG, FRESH, marks
from ui.storage.players import Player
from ui.storage.store import Store

_BOOKMARK = f"{keys.SYNC}bookmark"
# A release that can read more than the last one did fetches what that one skipped.
_READABLE = f"{record.VERSION} {' '.join(keys.SYNCED)}"
_MARKS_IN_A_WRITE = 500


class Progress(NamedTuple):
    doing: Literal["comparing", "taking", "sending"]
    done: int = 0
    total: int = 0


class _Bookmark(NamedTuple):
    # What the release that made the last whole comparison could read.
    compared: str = ""
    taken: int = 0
    known: str = ""
    # Some records on the server could not be read.
    skipped: bool = False


async def _bookmark_in(store: Store) -> _Bookmark:
    stored = await store.read(_BOOKMARK)
    try:
        return _Bookmark(**json.loads(stored[_BOOKMARK]))
    except UNREADABLE:
        return _Bookmark()


async def has_compared(store: Store) -> bool:
    """Whether all that the server lacks is marked. Raises StorageError."""
    return (await _bookmark_in(store)).compared == _READABLE


class Exchange:
    def __init__(
        self,
        account: Account,
        player: Player,
        time: TimeSource,
        pace: Pace,
        report: Callable[[Progress], object],
    ) -> None:
        self.player = player
        self._store = player.store
        self._time = time
        self._pace = pace
        self._report = report
        self._copy = ServerCopy(account, player.id)
        self._sender = Sender(self._store, self._copy, pace)
        self._bookmark = _Bookmark()

    @property
    def full(self) -> bool:
        return self._sender.full or self._copy.full

    @property
    def skipped(self) -> bool:
        return self._bookmark.skipped

    async def run(self, *, compare: bool = False) -> None:
        """Raises ApiError or StorageError, and what was done by then stays done."""
        self._bookmark = await _bookmark_in(self._store)
        self._copy.taken, self._copy.known = self._bookmark.taken, self._bookmark.known
        try:
            if compare or self._bookmark.compared != _READABLE:
                await self._compare()
            await self._catch_up()
        except ApiError as error:
            if error.code != "sync_reset":
                raise
            await self._compare()
            await self._catch_up()

    async def _write_bookmark(self, **changes: Any) -> None:
        bookmark = self._bookmark._replace(
            taken=self._copy.taken, known=self._copy.known, **changes
        )
        if bookmark != self._bookmark:
            await self._store.bring_in({_BOOKMARK: compact_json(bookmark._asdict())})
            self._bookmark = bookmark

    async def _compare(self) -> None:
        """Find what each side lacks. It is the only step whose cost grows with the history."""
        copy, store = self._copy, self._store
        copy.taken, copy.known = 0, ""
        await self._write_bookmark(compared="")
        here = {key for kind in keys.SYNCED for key in await store.keys(kind)}
        there = await copy.names(lambda: self._report(Progress("comparing"))) if here else {}
        # Fetching goes on from the first record that this device lacks.
        lacking = (position - 1 for name, position in there.items() if name not in here)
        copy.taken = next(lacking, max(there.values(), default=0))
        marked = {
            mark: mark.removeprefix(queue)
            for queue in (FRESH, BACKLOG)
            for mark in await store.keys(queue)
        }
        for some in batches(sorted(here.difference(there, marked.values())), _MARKS_IN_A_WRITE):
            await self._change_marks(marks(BACKLOG, some), [])
        for some in batches((m for m, key in marked.items() if key in there), _MARKS_IN_A_WRITE):
            await self._change_marks({}, some)
        await self._write_bookmark(compared=_READABLE, skipped=False)

    async def _catch_up(self) -> None:
        """A game that ends meanwhile goes before the next page, however many pages are left."""
        copy, start, arriving = self._copy, self._copy.taken, SyncedFacts(self.player, self._time)
        for prefix in keys.prefixes(lambda kind: kind.synced == "first"):
            await self._send_all(FRESH + prefix)
            await self._send_all(BACKLOG + prefix)
        await self._send_all(FRESH)
        while (page := await copy.next_page(self._pace.records)).records:
            skipped = await arriving.take(page.records)
            copy.taken = page.last
            await self._write_bookmark(skipped=self.skipped or skipped)
            if copy.taken >= copy.total:
                break
            self._report(Progress("taking", copy.taken - start, copy.total - start))
            await self._pace.pause()
            await self._send_all(FRESH)
        await self._send_all(FRESH)
        await self._send_backlog()

    async def _send_some(self, queue: str) -> int:
        offered = await self._store.first(queue, self._sender.batch)
        if sent := await self._sender.send_first(offered):
            await self._write_bookmark()
            await self._change_marks({}, list(sent))
        return len(sent)

    async def _change_marks(self, put: Facts, drop: list[str]) -> None:
        if not await self._store.write(put, drop):
            raise StorageError("the marks could not be stored")

    async def _send_all(self, queue: str) -> None:
        while await self._send_some(queue):
            if await self._store.first_key(queue):
                await self._pace.pause()

    async def _send_backlog(self) -> None:
        done, total = 0, await self._store.count(BACKLOG)
        while sent := await self._send_some(BACKLOG):
            if (done := done + sent) < total:
                self._report(Progress("sending", done, total))
                await self._pace.pause()
                await self._send_all(FRESH)
