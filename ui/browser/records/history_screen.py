"""Every finished game, to sort and filter, and the way in for replay files."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import js

from ui.browser.kit.adoption_offer import AdoptionOffer
from ui.browser.kit.records_screen import RecordsScreen
from ui.browser.navigator import App, Navigator
from ui.browser.platform.dom import has_mouse
from ui.browser.records.history_rows import HistoryRows, RowActions, column_title, value_title
from ui.kit.markup import Content, h
from ui.kit.translation import Message
from ui.kit.widgets import actions, button, file_button, pager, problem, select, tool
from ui.online.sync.schedule import Sync
from ui.records.history.history import History
from ui.records.history.listing import COLUMNS, FILTERS, Arrangement, Listing
from ui.records.merging.adoption import Adoption
from ui.records.record import Record
from ui.storage.database import StorageError

if TYPE_CHECKING:
    from ui.browser.records.import_panel import ImportPanel
    from ui.records.replays.replay_import import ReplayImporter

_PAGE_SIZE = 25
_ROOM_FOR_A_TABLE = "(min-width: 1000px)"


class HistoryScreen(RecordsScreen):
    title = "history.title"
    style = "tall broad history"

    def __init__(
        self,
        go: Navigator,
        history: History,
        sync: Sync | None,
        adoption: Adoption,
        importer: Callable[[], "ReplayImporter"],
        asked: Arrangement,
        tell: Callable[[Message], object],
        dropped: list[Any] | None,
    ) -> None:
        super().__init__(go, history, sync)
        self._dropped = dropped
        self._importer, self._tell = importer, tell
        self._import: ImportPanel | None = None
        self._offer = AdoptionOffer(self, adoption, adopted=self.reload)
        self._wide = js.matchMedia(_ROOM_FOR_A_TABLE)
        self._asked = asked
        self._listing = Listing()
        # Reading the games, deleting some and bringing them back must wait for one another.
        self._changing = asyncio.Lock()
        # The ids of all the deleted games, and whether those alone are listed.
        self._deleted: set[str] = set()
        self._in_bin = False
        self._page = 0

    def opened(self) -> None:
        super().opened()
        self.listeners.on(self._wide, "change", lambda _: self.draw_games())
        if self._dropped:
            self.take(self._dropped)

    def reread_soon(self) -> None:
        # An import rereads the history itself when it ends.
        if not (self._import and self._import.busy):
            super().reread_soon()

    async def read(self) -> None:
        history = self.history
        async with self._changing:
            deleted = await history.deleted_ids()
            self._in_bin = self._in_bin and bool(deleted)
            if self._in_bin:
                records = await history.deleted_records()
            else:
                # A game that was deleted on this screen keeps its row, to offer an undo.
                records = self._listing.with_those_deleted(await history.records(), deleted)
            self._listing, self._deleted = (
                Listing.of(records).arranged(self._asked, deleted),
                deleted,
            )
        self._page = min(self._page, max(0, len(self._listing.rows) - 1) // _PAGE_SIZE)

    async def after_drawing(self) -> None:
        # An empty history looks like lost games, so say if the device has another player's.
        if not self._in_bin:
            await self._offer.look(tell_of_locked=not self._listing.records)

    def take(self, files: list[Any]) -> None:
        """Import files or folders that were picked or dropped."""
        # Most visits need none of the file formats, so they are loaded only now.
        from ui.browser.records.import_panel import ImportPanel

        if self._import is None:
            importer, ended = self._importer(), self._show_imported
            self._import = ImportPanel(self, self.go, importer, self._tell, ended)
        self._import.take(files)

    def body(self) -> Content:
        t = self.t
        folder = has_mouse() and file_button(t("import.folder"), self.take, webkitdirectory=True)
        pickers = h(
            "div.filters", file_button(t("history.import"), self.take, multiple=True), folder
        )
        games = h("div.stack", self.games_part(), id="history-games")
        report = self._import.part() if self._import else h("div.offer", id="import")
        return self.sync_report.part(), self.reading.part(), pickers, report, games

    def draw_games(self) -> None:
        # The file pickers are not redrawn, as files chosen in a replaced one would never arrive.
        if not self.closed:
            self.region.update("history-games", self.games_part())

    def contents(self) -> Content:
        t, listing, start = self.t, self._listing, self._page * _PAGE_SIZE
        on_row = RowActions(self.watch, self.race, self._delete, self._undo_deletion)
        rows = HistoryRows(self.locale, on_row, self._deleted)
        page = listing.rows[start : start + _PAGE_SIZE]
        if not page:
            games = h("p.empty", t("history.none_fit" if listing.records else "history.empty"))
        elif self._wide.matches:
            games = h("div", rows.as_table(page, self._asked, self._sort_by))
        else:
            games = h("div", rows.as_list(page, self._asked.column))
        return (
            self._in_bin
            and h("div.filters", self._bin_button(t("history.leave_bin")), self._empty_button()),
            len(listing.records) > 1 and (self._filters(), self._count_and_order()),
            problem("records-problem"),
            not self._in_bin and self._offer.part(),
            games,
            pager(t, self._page, start + _PAGE_SIZE < len(listing.rows), self._turn_to),
            bool(self._deleted)
            and not self._in_bin
            and actions(self._bin_button(t("history.bin", count=len(self._deleted)))),
            h("p.note", t("history.files")),
        )

    def _bin_button(self, label: str) -> Content:
        return button(label, self._switch_bin, id="history-bin")

    def _empty_button(self) -> Content:
        """It erases the games that fit the filters when it asks, whatever arrives meanwhile."""
        doomed = [record for record in self._listing.rows if record.game_id in self._deleted]
        count = self.locale.number(len({record.game_id for record in doomed}))
        ask = partial(
            self.go.confirm, "erase_games", {"games": count}, partial(self._erase, *doomed)
        )
        return bool(doomed) and button(self.t("history.empty_bin"), ask, "danger", "bin")

    async def _erase(self, *records: Record) -> None:
        try:
            with self.reading.following():
                async with self._changing:
                    await self.history.erase(*records)
        except StorageError:
            self.show_problem("records-problem", Message("notice.storage"))
        else:
            self._start_afresh()

    def _switch_bin(self) -> None:
        self._in_bin, self._page = not self._in_bin, 0
        self._start_afresh()
        self.element.querySelector(".dialog-body").scrollTop = 0

    def _filters(self) -> Content:
        t, listing, filters = self.t, self._listing, self._asked.filters

        def chooser(name: str) -> Content:
            options = {value: value_title(t, name, value) for value in listing.options[name]}
            if len(options) < 2 and name not in filters:
                return None
            chosen, label = filters.get(name, ""), column_title(t, name)
            # A phone has room for only one word.
            options = {
                "": t(f"history.any.{name}") if self._wide.matches or chosen else label
            } | options
            return select(label, options, chosen, partial(self._filter, name))

        return h("div.filters.facets", map(chooser, FILTERS))

    def _count_and_order(self) -> Content:
        t, asked = self.t, self._asked
        columns = {column: column_title(t, column) for column in COLUMNS}
        order = "descending" if asked.descending else "ascending"
        turn = partial(self._sort_by, asked.column)
        rows, standing = self._listing.rows, self._listing.standing
        count = len(rows) - len(standing) if self._in_bin else len(standing)
        return h(
            "div.order",
            h("p.note", t("history.count", count=count), role="status"),
            (bool(asked.filters) or self._in_bin) and len(rows) > 1 and self._all_at_once(),
            not self._wide.matches
            and (
                select(t("history.sort"), columns, asked.column, self._sort_by),
                tool(t(f"history.{order}"), "down", turn, data_order=order),
            ),
        )

    def _all_at_once(self) -> Content:
        t, rows, standing = self.t, self._listing.rows, self._listing.standing
        if self._in_bin or not standing:
            undo = partial(self._undo_deletion, *rows)
            return len(standing) < len(rows) and button(t("history.undo_all"), undo)
        delete, count = partial(self._delete, *standing), self.locale.number(len(standing))
        ask = partial(self.go.confirm, "delete_games", {"games": count}, delete)
        return tool(t("delete_games.title"), "bin", ask)

    async def _delete(self, *records: Record) -> None:
        with self.reading.following():
            async with self._changing:
                await self.history.delete(*records)
                self._show_deleted(self._deleted | {record.game_id for record in records})

    async def _undo_deletion(self, *records: Record) -> None:
        with self.reading.following():
            async with self._changing:
                try:
                    await self.history.undo_deletion(*records)
                except StorageError:
                    self.show_problem("records-problem", Message("storage.unreadable"))
                else:
                    self._show_deleted(self._deleted - {record.game_id for record in records})

    def _show_deleted(self, deleted: set[str]) -> None:
        if self.closed:
            # A screen that was opened meanwhile has read only a part of the change.
            self.history.changed.emit()
            return
        self._listing, self._deleted = self._listing.less(deleted), deleted
        self.draw_games()

    def _filter(self, name: str, value: str) -> None:
        self._asked.filter(name, value)
        self._rearrange()

    def _sort_by(self, column: str) -> None:
        self._asked.sort_by(column)
        self._rearrange()

    def _rearrange(self) -> None:
        self._listing = self._listing.arranged(self._asked, self._deleted)
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.draw_games()
        self.element.querySelector(".dialog-body").scrollTop = 0

    def _show_imported(self) -> None:
        self._in_bin, self._page = False, 0
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._listing, self._asked.filters = Listing(), {}
        self.reload()


def build(app: App, dropped: list[Any] | None = None) -> HistoryScreen:
    parts = app.parts
    return HistoryScreen(
        app.go,
        parts.history,
        app.sync,
        parts.adoption(),
        parts.replay_importer,
        parts.arrangement,
        app.tell,
        dropped,
    )
