"""Every finished game, to sort and filter, and the way in for replay files."""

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
from ui.records.history.browsing import Browsing
from ui.records.history.history import History
from ui.records.history.listing import COLUMNS, FILTERS, Arrangement
from ui.records.merging.adoption import Adoption
from ui.records.record import Record
from ui.storage.database import StorageError

if TYPE_CHECKING:
    from ui.browser.records.import_panel import ImportPanel
    from ui.records.replays.replay_import import ReplayImporter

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
        self._games = Browsing(history, asked)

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
        await self._games.read()

    async def after_drawing(self) -> None:
        # An empty history looks like lost games, so say if the device has another player's.
        if not self._games.in_bin:
            await self._offer.look(tell_of_locked=not self._games.listing.records)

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
        t, shown, listing = self.t, self._games, self._games.listing
        on_row = RowActions(self.watch, self.race, self._delete, self._undo_deletion)
        rows = HistoryRows(self.locale, on_row, shown.deleted)
        page = shown.rows_on_page
        if not page:
            games = h("p.empty", t("history.none_fit" if listing.records else "history.empty"))
        elif self._wide.matches:
            games = h("div", rows.as_table(page, shown.asked, self._sort_by))
        else:
            games = h("div", rows.as_list(page, shown.asked.column))
        return (
            shown.in_bin
            and h("div.filters", self._bin_button(t("history.leave_bin")), self._empty_button()),
            len(listing.records) > 1 and (self._filters(), self._count_and_order()),
            problem("records-problem"),
            not shown.in_bin and self._offer.part(),
            games,
            pager(t, shown.page, shown.has_next_page, self._turn_to),
            bool(shown.deleted)
            and not shown.in_bin
            and actions(self._bin_button(t("history.bin", count=len(shown.deleted)))),
            h("p.note", t("history.files")),
        )

    def _bin_button(self, label: str) -> Content:
        return button(label, self._switch_bin, id="history-bin")

    def _empty_button(self) -> Content:
        """It erases the games that fit the filters when it asks, whatever arrives meanwhile."""
        doomed = self._games.deleted_rows
        count = self.locale.number(len({record.game_id for record in doomed}))
        ask = partial(
            self.go.confirm, "erase_games", {"games": count}, partial(self._erase, *doomed)
        )
        return bool(doomed) and button(self.t("history.empty_bin"), ask, "danger", "bin")

    async def _erase(self, *records: Record) -> None:
        try:
            with self.reading.following():
                await self._games.erase(*records)
        except StorageError:
            self.show_problem("records-problem", Message("notice.storage"))
        else:
            self._start_afresh(in_bin=self._games.in_bin)

    def _switch_bin(self) -> None:
        self._start_afresh(in_bin=not self._games.in_bin)
        self.element.querySelector(".dialog-body").scrollTop = 0

    def _filters(self) -> Content:
        t, listing, filters = self.t, self._games.listing, self._games.asked.filters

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
        t, asked = self.t, self._games.asked
        columns = {column: column_title(t, column) for column in COLUMNS}
        order = "descending" if asked.descending else "ascending"
        turn = partial(self._sort_by, asked.column)
        rows, count = self._games.listing.rows, self._games.count
        return h(
            "div.order",
            h("p.note", t("history.count", count=count), role="status"),
            (bool(asked.filters) or self._games.in_bin) and len(rows) > 1 and self._all_at_once(),
            not self._wide.matches
            and (
                select(t("history.sort"), columns, asked.column, self._sort_by),
                tool(t(f"history.{order}"), "down", turn, data_order=order),
            ),
        )

    def _all_at_once(self) -> Content:
        t, rows, standing = self.t, self._games.listing.rows, self._games.listing.standing
        if self._games.in_bin or not standing:
            undo = partial(self._undo_deletion, *rows)
            return len(standing) < len(rows) and button(t("history.undo_all"), undo)
        delete, count = partial(self._delete, *standing), self.locale.number(len(standing))
        ask = partial(self.go.confirm, "delete_games", {"games": count}, delete)
        return tool(t("delete_games.title"), "bin", ask)

    async def _delete(self, *records: Record) -> None:
        with self.reading.following():
            await self._games.delete(*records)
        self._show_deletions()

    async def _undo_deletion(self, *records: Record) -> None:
        try:
            with self.reading.following():
                await self._games.undo_deletion(*records)
        except StorageError:
            self.show_problem("records-problem", Message("storage.unreadable"))
        else:
            self._show_deletions()

    def _show_deletions(self) -> None:
        if self.closed:
            # A screen that was opened meanwhile has read only a part of the change.
            self.history.changed.emit()
        self.draw_games()

    def _filter(self, name: str, value: str) -> None:
        self._games.filter(name, value)
        self._draw_from_the_top()

    def _sort_by(self, column: str) -> None:
        self._games.sort_by(column)
        self._draw_from_the_top()

    def _turn_to(self, page: int) -> None:
        self._games.turn_to(page)
        self._draw_from_the_top()

    def _draw_from_the_top(self) -> None:
        self.draw_games()
        self.element.querySelector(".dialog-body").scrollTop = 0

    def _show_imported(self) -> None:
        self._games.turn_to(0)
        self._start_afresh(in_bin=False)

    def _start_afresh(self, *, in_bin: bool) -> None:
        self._games.start_afresh(in_bin=in_bin)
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
