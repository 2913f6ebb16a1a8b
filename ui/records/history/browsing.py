"""A visit to History: the page that is shown, of the games or of the bin, and deleting."""

import asyncio
from collections.abc import Sequence

from ui.records.history.history import History
from ui.records.history.listing import Arrangement, Listing
from ui.records.record import Record

PAGE_SIZE = 25


class Browsing:
    """The methods that wait raise StorageError."""

    def __init__(self, history: History, asked: Arrangement) -> None:
        self._history = history
        self.asked = asked
        self.listing = Listing()
        # Reading the games, deleting some and bringing them back must wait for one another.
        self._changing = asyncio.Lock()
        # The ids of all the deleted games, and whether those alone are listed.
        self.deleted: set[str] = set()
        self.in_bin = False
        self.page = 0

    @property
    def rows_on_page(self) -> Sequence[Record]:
        return self.listing.rows[self.page * PAGE_SIZE : (self.page + 1) * PAGE_SIZE]

    @property
    def has_next_page(self) -> bool:
        return (self.page + 1) * PAGE_SIZE < len(self.listing.rows)

    @property
    def deleted_rows(self) -> list[Record]:
        return [record for record in self.listing.rows if record.game_id in self.deleted]

    @property
    def count(self) -> int:
        """Of the games that fit the filters, less those just deleted or, in the bin, restored."""
        return len(self.deleted_rows if self.in_bin else self.listing.standing)

    async def read(self) -> None:
        history = self._history
        async with self._changing:
            deleted = await history.deleted_ids()
            self.in_bin = self.in_bin and bool(deleted)
            if self.in_bin:
                records = await history.deleted_records()
            else:
                # A game that was deleted on this visit keeps its row, to offer an undo.
                records = self.listing.with_those_deleted(await history.records(), deleted)
            self.listing, self.deleted = Listing.of(records).arranged(self.asked, deleted), deleted
        self.page = min(self.page, max(0, len(self.listing.rows) - 1) // PAGE_SIZE)

    def start_afresh(self, *, in_bin: bool) -> None:
        """Forget the rows and the filters, before reading again."""
        if in_bin != self.in_bin:
            self.page = 0
        self.in_bin, self.listing, self.asked.filters = in_bin, Listing(), {}

    def turn_to(self, page: int) -> None:
        self.page = page

    def filter(self, name: str, value: str) -> None:
        self.asked.filter(name, value)
        self._rearrange()

    def sort_by(self, column: str) -> None:
        self.asked.sort_by(column)
        self._rearrange()

    async def delete(self, *records: Record) -> None:
        async with self._changing:
            await self._history.delete(*records)
            self._note_deleted(self.deleted | {record.game_id for record in records})

    async def undo_deletion(self, *records: Record) -> None:
        async with self._changing:
            await self._history.undo_deletion(*records)
            self._note_deleted(self.deleted - {record.game_id for record in records})

    async def erase(self, *records: Record) -> None:
        async with self._changing:
            await self._history.erase(*records)

    def _note_deleted(self, deleted: set[str]) -> None:
        self.listing, self.deleted = self.listing.less(deleted), deleted

    def _rearrange(self) -> None:
        self.listing, self.page = self.listing.arranged(self.asked, self.deleted), 0
