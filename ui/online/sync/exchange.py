"""One player's exchange with the server: take what is new there, and send what is new here.

It can be cut off at any point and begun again, in any tab. The server stores a record once however
often it arrives, and a mark is dropped only after its record has arrived.
"""

import json
from collections.abc import Callable
from itertools import islice
from typing import Any, Literal, NamedTuple

from ui.game import keys
from ui.kit.device import TimeSource
from ui.kit.steps import in_parts, ordered
from ui.kit.storage import UNREADABLE, Facts, StorageError, compact_json
from ui.kit.store import Store
from ui.kit.tasks import in_slices
from ui.online.account import Account
from ui.online.api import ApiError
from ui.online.sync.pace import Pace
from ui.online.sync.sender import Sender
from ui.online.sync.server_copy import ServerCopy
from ui.records import record
from ui.records.history import History
from ui.records.journal import BACKLOG, FRESH, TRAVELLING, UPHEAVALS, marks
from ui.records.travel import TravellingFacts

_BOOKMARK = "sync/bookmark"
_MARKS_IN_A_WRITE = 200
# Naming a record takes about a tenth as long as sending it.
_NAMES_FOR_A_RECORD = 10
_DAY_MS = 86_400_000


class Progress(NamedTuple):
    doing: Literal["comparing", "taking", "sending"]
    done: int = 0
    total: int = 0


class _Bookmark(NamedTuple):
    # The player and the kinds of fact that the last whole comparison covered.
    compared: str = ""
    taken: int = 0
    known: str = ""
    # A tab of the release before sync stores games without marks until it reloads. So a device's
    # first comparison is made once more, at this time.
    compare_again_at: int | None = None


class Exchange:
    def __init__(
        self,
        account: Account,
        store: Store,
        history: History,
        time: TimeSource,
        pace: Pace,
        report: Callable[[Progress], object],
    ) -> None:
        self.player = account.player
        self._store = store
        self._time = time
        self._pace = pace
        self._report = report
        self._own = TravellingFacts(store, history, time, self.player)
        self._copy = ServerCopy(account, self.player)
        self._sender = Sender(self._own, self._copy, pace)
        self._basis = f"{self.player} {record.VERSION} {' '.join(TRAVELLING)}"
        self._bookmark = _Bookmark()
        # Sync was asked for again, so a game may have ended since this run began.
        self.hurried = False

    @property
    def full(self) -> bool:
        return self._sender.full or self._copy.full

    async def run(self, *, compare: bool = False) -> None:
        """Raises ApiError or StorageError, and what was done by then stays done."""
        first_time = not await self._read_bookmark()
        try:
            if compare or await self._comparison_is_due():
                await self._compare(first_time)
            await self._catch_up()
        except ApiError as error:
            if error.code != "sync_reset":
                raise
            await self._compare(first_time)
            await self._catch_up()

    async def _read_bookmark(self) -> bool:
        """Whether this device has one."""
        stored = await self._store.read(_BOOKMARK)
        try:
            self._bookmark = _Bookmark(**json.loads(stored[_BOOKMARK]))
        except UNREADABLE:
            self._bookmark = _Bookmark()
        self._copy.taken, self._copy.known = self._bookmark.taken, self._bookmark.known
        return bool(stored)

    async def _write_bookmark(self, **changes: Any) -> None:
        bookmark = self._bookmark._replace(
            taken=self._copy.taken, known=self._copy.known, **changes
        )
        if bookmark != self._bookmark:
            await self._store.bring_in({_BOOKMARK: compact_json(bookmark._asdict())})
            self._bookmark = bookmark

    async def _comparison_is_due(self) -> bool:
        again_at = self._bookmark.compare_again_at
        return (
            self._bookmark.compared != self._basis
            or (again_at is not None and again_at <= self._time.wall())
            or bool(await self._store.first(UPHEAVALS, 1))
        )

    async def _compare(self, first_time: bool) -> None:
        """Find what each side lacks. It is the only step whose cost grows with the history."""
        copy, again_at = self._copy, self._bookmark.compare_again_at
        copy.taken, copy.known = 0, ""
        await self._write_bookmark(compared="")
        self.hurried = False
        covered = {*await self._store.keys(FRESH), *await self._store.keys(UPHEAVALS)}
        here = await self._names_here(covered)
        there = await copy.names() if here else []
        # Fetching goes on from the first record that this device lacks.
        copy.taken = next((n for n, name in enumerate(there) if name not in here), len(there))
        lacking = await in_slices(ordered([*here.keys() - there], str), self._time)
        for some in in_parts(map(here.__getitem__, lacking), _MARKS_IN_A_WRITE):
            await self._change_marks(marks(BACKLOG, some), [])
            await self._pause_comparing(covered)
        for some in in_parts(covered, _MARKS_IN_A_WRITE):
            await self._change_marks({}, some)
            await self._pause_comparing(covered)
        if first_time and here:
            again_at = self._time.wall() + _DAY_MS
        elif again_at is not None and again_at <= self._time.wall():
            again_at = None
        await self._write_bookmark(compared=self._basis, compare_again_at=again_at)

    async def _names_here(self, covered: set[str]) -> dict[str, str]:
        names, since_pause = {}, 0
        async for name, key in self._own.all_names():
            names[name] = key
            since_pause += 1
            if since_pause >= _NAMES_FOR_A_RECORD * self._pace.records:
                since_pause = 0
                self._report(Progress("comparing"))
                await self._pause_comparing(covered)
        return names

    async def _pause_comparing(self, covered: set[str]) -> None:
        """A game that has ended since the comparison began does not wait for its end."""
        await self._pace.pause()
        if self.hurried:
            self.hurried = False
            fresh = await self._store.keys(FRESH)
            newer = await self._store.read_each(mark for mark in fresh if mark not in covered)
            while sent := await self._send_first(newer):
                newer = dict(islice(newer.items(), sent, None))

    async def _catch_up(self) -> None:
        """A game that ends meanwhile goes before the next page, however many pages are left."""
        copy, start = self._copy, self._copy.taken
        await self._send_fresh()
        while page := await copy.next_page(self._pace.records):
            await self._own.take(page)
            copy.taken += len(page)
            await self._write_bookmark()
            if copy.taken >= copy.total:
                break
            self._report(Progress("taking", copy.taken - start, copy.total - start))
            await self._pace.pause()
            await self._send_fresh()
        await self._send_backlog()
        if self._sender.full:
            await self._send_deletions()

    async def _send_deletions(self) -> None:
        """The server takes these when it is full, so they do not wait behind a game."""
        for queue in (FRESH, BACKLOG):
            while await self._send_some(queue + keys.DELETIONS):
                await self._pace.pause()
        self._sender.full = True

    async def _send_some(self, queue: str) -> int:
        return await self._send_first(await self._store.first(queue, self._sender.batch))

    async def _send_first(self, offered: Facts) -> int:
        if sent := await self._sender.send_first(offered):
            await self._write_bookmark()
            await self._change_marks({}, list(sent))
        return len(sent)

    async def _change_marks(self, put: Facts, drop: list[str]) -> None:
        if not await self._store.write(put, drop):
            raise StorageError("the marks could not be stored")

    async def _send_fresh(self) -> None:
        while await self._send_some(FRESH):
            if await self._store.first(FRESH, 1):
                await self._pace.pause()

    async def _send_backlog(self) -> None:
        done = total = 0
        while sent := await self._send_some(BACKLOG):
            done += sent
            total = total or done + await self._store.count(BACKLOG)
            if done < total:
                self._report(Progress("sending", done, total))
                await self._pace.pause()
                await self._send_fresh()
