"""The keys under one prefix, as a database of their own."""

from collections.abc import Awaitable, Mapping, Sequence

from ui.kit.signal import Signal
from ui.storage.database import Database, Facts, overlaps


class Folder:
    def __init__(self, database: Database, root: str) -> None:
        self._database = database
        self._root = root
        self.changed_elsewhere: Signal[[str]] = Signal()
        database.changed_elsewhere.connect(self._hear)

    async def read(self, prefixes: Sequence[str]) -> Facts:
        return self._inside(await self._database.read([self._root + each for each in prefixes]))

    async def page(self, prefix: str, after: str, count: int) -> Facts:
        root = self._root
        return self._inside(await self._database.page(root + prefix, after and root + after, count))

    async def keys(self, prefix: str, after: str, count: int) -> list[str]:
        root, start = self._root, len(self._root)
        found = await self._database.keys(root + prefix, after and root + after, count)
        return [key[start:] for key in found]

    async def count(self, prefix: str) -> int:
        return await self._database.count(self._root + prefix)

    def write(self, put: Mapping[str, str], drop: Sequence[str]) -> Awaitable[bool]:
        root = self._root
        outside = {root + key: value for key, value in put.items()}
        return self._database.write(outside, [root + each for each in drop])

    async def reopen(self) -> None:
        await self._database.reopen()

    def _inside(self, facts: Facts) -> Facts:
        return {key.removeprefix(self._root): value for key, value in facts.items()}

    def _hear(self, prefix: str) -> None:
        if overlaps(prefix, self._root):
            self.changed_elsewhere.emit(prefix[len(self._root) :])
