"""Records that have been read once. A stored record never changes, so none is read twice."""

from collections.abc import Mapping, Sequence

from ui.kit.storage import UNREADABLE
from ui.kit.store import Store
from ui.records.record import Record

# More than this are quicker to read page by page than key by key.
_MOST_READ_BY_KEY = 200
_PAGE_SIZE = 2000


class Shelf:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_key: dict[str, Record] = {}

    async def records_at(self, wanted: Sequence[str], prefix: str) -> list[Record]:
        """Those that can be read, of some keys under a prefix. Raises StorageError."""
        held = self._by_key
        new = [key for key in wanted if key not in held]
        if len(new) <= _MOST_READ_BY_KEY:
            self._put_up(await self._store.read(*new))
        else:
            # The page goes on drawing between two pages of records.
            async for page in self._store.pages(prefix, _PAGE_SIZE):
                self._put_up(page)
        return [held[key] for key in wanted if key in held]

    def _put_up(self, facts: Mapping[str, str]) -> None:
        for key, text in facts.items():
            if key not in self._by_key:
                try:
                    self._by_key[key] = Record.from_json(text)
                except UNREADABLE:
                    continue
