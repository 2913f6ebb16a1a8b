"""A database that can be relied on: a call that fails is tried again, and no write is forgotten.

A write that the database refuses stays in memory. Reads see it, and every later write carries it,
until one gets through.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.storage.database import Database, Facts, StorageError, describe_change, drop_from, under

T = TypeVar("T")

_PAGE_SIZE = 200
_KEYS_IN_A_PAGE = 10_000
_PREFIXES_IN_A_READ = 60
# It comes after every character of a key.
_LAST = "\ufffe"


class _Unconfirmed:
    """The combined effect of the writes not yet known to be stored. They are numbered from 1."""

    def __init__(self) -> None:
        self.last = 0
        self.confirmed = 0
        # Writes that are stored, but follow one that is not yet known to be.
        self._early: set[int] = set()
        self._put: dict[str, tuple[int, str]] = {}
        self._drop: dict[str, int] = {}

    def add(self, put: Mapping[str, str], drop: tuple[str, ...]) -> None:
        self.last += 1
        drop_from(self._put, drop)
        self._drop |= dict.fromkeys(drop, self.last)
        self._put |= {key: (self.last, value) for key, value in put.items()}

    def as_one_write(self) -> tuple[Facts, list[str]]:
        return {key: value for key, (_, value) in self._put.items()}, list(self._drop)

    def confirm(self, first: int, last: int) -> None:
        """Note that these writes are stored.

        If an earlier write is unconfirmed they stay here, so that a retry keeps the
        order.
        """
        if first > self.confirmed + 1:
            # On a busy page, the news of two writes can come in either order.
            self._early.add(last)
        elif last > self.confirmed:
            while last + 1 in self._early:
                last += 1
            self.confirmed = last
            self._early = {number for number in self._early if number > last}
            self._put = {key: held for key, held in self._put.items() if held[0] > last}
            self._drop = {prefix: number for prefix, number in self._drop.items() if number > last}


class Store:
    """`marks_for` gives further values to be stored in one `write` with some others."""

    def __init__(
        self, database: Database, marks_for: Callable[[Mapping[str, str]], Facts] = lambda _: {}
    ) -> None:
        self._database = database
        self._marks_for = marks_for
        self._unconfirmed = _Unconfirmed()
        self._behind = False
        # A write was refused twice, and is held in memory.
        self.failed: Signal[[]] = Signal()
        # Another tab or an import changed the keys under this prefix.
        self.changed: Signal[[str]] = Signal()
        # This tab's `write` did.
        self.written: Signal[[str]] = Signal()
        self.rested: Signal[[]] = Signal()
        database.changed_elsewhere.connect(self.changed.emit)

    @property
    def busy(self) -> bool:
        """Whether closing the page now could lose a write."""
        return self._unconfirmed.confirmed < self._unconfirmed.last

    async def read(self, *prefixes: str) -> Facts:
        """Everything under some prefixes. Raises StorageError."""
        if not prefixes:
            return {}
        put, drop = self._unconfirmed.as_one_write()
        found = await self._twice(partial(self._database.read, prefixes))
        drop_from(found, drop)
        return found | {key: value for key, value in put.items() if key.startswith(prefixes)}

    async def read_each(self, prefixes: Iterable[str]) -> Facts:
        """As `read`, for many prefixes. It is several reads, with writes possible between them."""
        found: Facts = {}
        rest = iter(prefixes)
        while some := tuple(islice(rest, _PREFIXES_IN_A_READ)):
            found |= await self.read(*some)
        return found

    async def read_long(self, prefix: str) -> Facts:
        """As `read`, for a prefix with many values. It reads them page by page."""
        found: Facts = {}
        async for page in self.pages(prefix, 5 * _PAGE_SIZE):
            found |= page
        return found

    async def keys(self, prefix: str, after: str = "") -> list[str]:
        """The keys that `read_long` would give. Raises StorageError."""
        found: list[str] = []
        async for page in self._pages(self._only_keys, prefix, _KEYS_IN_A_PAGE, after):
            found += page
        return found

    async def count(self, prefix: str) -> int:
        """How many keys `keys` would give. Raises StorageError."""
        if self._behind:
            return len(await self.keys(prefix))
        return await self._twice(partial(self._database.count, prefix))

    async def first_key(self, prefix: str, after: str = "") -> str | None:
        """Raises StorageError."""
        async for page in self._pages(self._only_keys, prefix, 1, after):
            if page:
                return next(iter(page))
        return None

    async def folders(self, prefix: str) -> list[str]:
        """The folders that lie directly in a folder. Raises StorageError."""
        found, after = [], ""
        while key := await self.first_key(prefix, after):
            found.append(f"{prefix}{key.removeprefix(prefix).partition('/')[0]}/")
            after = max(key, found[-1] + _LAST)
        return found

    def pages(self, prefix: str, size: int = _PAGE_SIZE) -> AsyncIterator[Facts]:
        """Everything under a prefix, a little at a time and in order. Raises StorageError."""
        return self._pages(self._database.page, prefix, size, "")

    async def first(self, prefix: str, count: int) -> Facts:
        """Up to this many of the first values under a prefix. Raises StorageError."""
        async for page in self.pages(prefix, count):
            if page:
                return dict(islice(page.items(), count))
        return {}

    def write(self, put: Mapping[str, str], drop: Iterable[str] = ()) -> "asyncio.Task[bool]":
        """Drop some keys and folders, then put some values, all or nothing.

        It starts at once. The result says whether it is stored, rather than held in memory.
        """
        backlog, names = self._unconfirmed, tuple(drop)
        put = {**put, **self._marks_for(put)}
        backlog.add(put, names)
        if self._behind:
            first, writing = 1, self._database.write(*backlog.as_one_write())
        else:
            first, writing = backlog.last, self._database.write(put, names)
        stored = spawn(self._see_through(writing, first, backlog.last))
        for prefix in describe_change(put):
            self.written.emit(prefix)
        return stored

    def retry(self) -> None:
        """Try again to store whatever is held in memory."""
        if self._behind:
            self.write({})

    async def bring_in(self, put: Mapping[str, str], drop: Sequence[str] = ()) -> None:
        """Store values that exist elsewhere too, or raise StorageError. None is held in memory."""

        async def write() -> None:
            # A write that is held in memory would undo this one when it got through.
            if (self._behind and not await self.write({})) or not await database.write(put, drop):
                raise StorageError("the write was refused")

        database = self._database
        await self._twice(write)
        for prefix in describe_change([*drop, *put]):
            self.changed.emit(prefix)

    async def write_cache(self, put: Mapping[str, str], drop: Iterable[str] = ()) -> bool:
        """As `write`, for values that can be worked out again. If refused, they are forgotten."""
        return not self._behind and await self._database.write(put, tuple(drop))

    async def _only_keys(self, prefix: str, after: str, count: int) -> Facts:
        return dict.fromkeys(await self._database.keys(prefix, after, count), "")

    async def _pages(
        self, read: Callable[[str, str, int], Awaitable[Facts]], prefix: str, size: int, after: str
    ) -> AsyncIterator[Facts]:
        while True:
            put, drop = self._unconfirmed.as_one_write()
            page = await self._twice(partial(read, prefix, after, size))
            last = next(reversed(page)) if len(page) == size else None
            drop_from(page, drop)
            held = {
                key: value
                for key, value in under(put, prefix).items()
                if key > after and (last is None or key <= last)
            }
            yield dict(sorted((page | held).items())) if held else page
            if last is None:
                return
            after = last

    async def _twice(self, call: Callable[[], Awaitable[T]]) -> T:
        try:
            return await call()
        except StorageError:
            # Safari drops the connection of a page that is left in the background.
            await self._database.reopen()
            return await call()

    async def _see_through(self, writing: Awaitable[bool], first: int, last: int) -> bool:
        if not await writing:
            self._behind = True
            await self._database.reopen()
            first, last = 1, self._unconfirmed.last
            if not await self._database.write(*self._unconfirmed.as_one_write()):
                self.failed.emit()
                return False
        self._unconfirmed.confirm(first, last)
        if not self.busy:
            self._behind = False
            self.rested.emit()
        return True
