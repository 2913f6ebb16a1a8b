"""Records that have been read once. A stored record never changes, so none is parsed twice."""

from collections.abc import AsyncIterator, Callable, Mapping

from ui.kit.storage import UNREADABLE
from ui.kit.store import Store
from ui.records.record import Record

# More than this are quicker to read page by page than key by key.
_MOST_READ_BY_KEY = 200
_PAGE_SIZE = 250
# The share of the progress bar that reading the records takes.
_SHARE_OF_THE_WORK = 0.75

# By key. A record that cannot be read is None, as its key still says that its game has ended.
Records = dict[str, Record | None]


def parsed(text: str) -> Record | None:
    try:
        return Record.from_json(text)
    except UNREADABLE:
        return None


class Shelf:
    """`report` is told what share of a long reading is done."""

    def __init__(self, store: Store, report: Callable[[float], object]) -> None:
        self._store = store
        self._report = report
        self._by_key: dict[str, Record] = {}

    def __len__(self) -> int:
        return len(self._by_key)

    async def records(self, prefix: str) -> Records:
        """Raises StorageError. A reading that was given up goes on from where it stopped."""
        held, wanted = self._by_key, await self._store.keys(prefix)
        new = [key for key in wanted if key not in held]
        if len(new) <= _MOST_READ_BY_KEY:
            self._put_up(await self._store.read_each(new))
        else:
            done = wanted.index(new[0])
            async for page in self._store.pages(
                prefix, _PAGE_SIZE, wanted[done - 1] if done else ""
            ):
                self._put_up(page)
                done += len(page)
                self._report(_SHARE_OF_THE_WORK * done / len(wanted))
        return dict(zip(wanted, map(held.get, wanted), strict=True))

    async def game_by_game(self, prefix: str) -> AsyncIterator[list[Record]]:
        """The records of each game in turn. It keeps none, so a long history fits in memory."""
        records: list[Record] = []
        async for page in self._store.pages(prefix, _PAGE_SIZE):
            for record in filter(None, (self._by_key.get(k) or parsed(page[k]) for k in page)):
                # The records of one game lie side by side in the store.
                if records and record.game_id != records[0].game_id:
                    yield records
                    records = []
                records.append(record)
        if records:
            yield records

    def _put_up(self, facts: Mapping[str, str]) -> None:
        for key, text in facts.items():
            if key not in self._by_key and (record := parsed(text)):
                self._by_key[key] = record
