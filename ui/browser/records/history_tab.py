"""Every finished game, to sort and filter, and the way in for replay files."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import js

from ui.browser.kit.adoption_offer import AdoptionOffer
from ui.browser.kit.records_screen import RecordsScreen
from ui.browser.platform.dom import aria_bool, by_id, has_mouse
from ui.browser.records.history_rows import HistoryRows, RowActions, column_title, value_title
from ui.kit.markup import Content, h
from ui.kit.translation import Message, Translator
from ui.kit.widgets import actions, button, empty, file_button, pager, problem, select
from ui.records.history.browsing import Browsing
from ui.records.history.listing import COLUMNS, FILTERS, Arrangement
from ui.records.merging.adoption import Adoption
from ui.records.record import Record
from ui.storage.database import StorageError

if TYPE_CHECKING:
    from ui.browser.records.import_panel import ImportPanel
    from ui.records.replays.replay_import import ReplayImporter

_ROOM_FOR_A_TABLE = "(min-width: 1000px)"


class HistoryTab:
    def __init__(
        self,
        screen: RecordsScreen,
        adoption: Adoption,
        importer: Callable[[], "ReplayImporter"],
        asked: Arrangement,
        tell: Callable[[Message], object],
        play: Callable[[], object],
        dropped: list[Any] | None,
    ) -> None:
        self._screen = screen
        self._dropped = dropped
        self._importer, self._tell, self._play = importer, tell, play
        self._import: ImportPanel | None = None
        self._offer = AdoptionOffer(screen, adoption, adopted=screen.reload)
        self._wide = js.matchMedia(_ROOM_FOR_A_TABLE)
        self._games = Browsing(screen.history, asked)
        self._pickers_open = False
        # A narrow screen folds the filters away, but not those that an earlier visit left on.
        self._filters_open = bool(asked.filters)

    @property
    def t(self) -> Translator:
        return self._screen.t

    @property
    def importing(self) -> bool:
        return bool(self._import and self._import.busy)

    def opened(self) -> None:
        self._screen.listeners.on(self._wide, "change", lambda _: self._screen.draw_games())
        if self._dropped:
            self._take(self._dropped)

    async def read(self) -> None:
        await self._games.read()

    async def after_drawing(self) -> None:
        # An empty history looks like lost games, so say if the device has another player's.
        if not self._games.in_bin:
            await self._offer.look(tell_of_locked=not self._games.listing.records)

    def bar(self) -> Content:
        t, shown = self.t, self._games
        count = bool(shown.listing.records) and t("history.count", count=shown.count)
        filtering = len(shown.asked.filters)
        filters = t("history.filters_on", count=filtering) if filtering else t("history.filters")
        return h(
            "div.order",
            h("p.note", count, role="status"),
            self._can_be_arranged
            and not self._wide.matches
            and _fold(filters, self._filters_open, self._fold_filters, "history-filters"),
            _fold(t("history.import"), self._pickers_open, self._fold_pickers, "history-import"),
        )

    def drawer(self) -> Content:
        """The file pickers are not redrawn, as files chosen in a replaced one never arrive."""
        t = self.t
        folder = has_mouse() and file_button(t("import.folder"), self._take, webkitdirectory=True)
        pickers = h(
            "div.offer",
            h("p", t("import.about")),
            actions(file_button(t("import.files"), self._take, multiple=True), folder),
            h("p.note", t("import.formats")),
            id="import-pickers",
            hidden=not self._pickers_open,
        )
        return pickers, self._import.part() if self._import else h("div.offer", id="import")

    def contents(self) -> Content:
        t, shown = self.t, self._games
        return (
            shown.in_bin
            and h("div.filters", self._bin_button(t("history.leave_bin")), self._empty_button()),
            self._can_be_arranged and self._arrangement(),
            problem("records-problem"),
            not shown.in_bin and self._offer.part(),
            self._rows(),
            pager(t, shown.page, shown.has_next_page, self._turn_to),
            bool(shown.deleted)
            and not shown.in_bin
            and actions(self._bin_button(t("history.bin", count=len(shown.deleted)))),
        )

    @property
    def _can_be_arranged(self) -> bool:
        return len(self._games.listing.records) > 1

    def _rows(self) -> Content:
        t, screen, shown = self.t, self._screen, self._games
        if not shown.listing.records:
            return empty(t("history.empty"), button(t("records.play"), self._play, "primary"))
        if not (page := shown.rows_on_page):
            lift = button(t("history.lift_filters"), self._lift_filters, "primary")
            return empty(t("history.none_fit"), lift)
        on_row = RowActions(screen.watch, screen.race, self._delete, self._undo_deletion)
        rows = HistoryRows(screen.locale, on_row, shown.deleted)
        if self._wide.matches:
            return h("div", rows.as_table(page, shown.asked, self._sort_by))
        return h("div", rows.as_list(page, shown.asked.column))

    def _fold_filters(self) -> None:
        self._filters_open = not self._filters_open
        self._screen.draw_games()

    def _fold_pickers(self) -> None:
        self._pickers_open = not self._pickers_open
        by_id("import-pickers").hidden = not self._pickers_open
        self._screen.draw_games()

    def _take(self, files: list[Any]) -> None:
        """Import files or folders that were picked or dropped."""
        # Most visits need none of the file formats, so they are loaded only now.
        from ui.browser.records.import_panel import ImportPanel

        if self._import is None:
            screen, importer, ended = self._screen, self._importer(), self._show_imported
            self._import = ImportPanel(screen, screen.go, importer, self._tell, ended)
        if self._pickers_open:
            self._fold_pickers()
            by_id("history-import").focus()
        self._import.take(files)

    def _bin_button(self, label: str) -> Content:
        return button(label, self._switch_bin, id="history-bin")

    def _empty_button(self) -> Content:
        """It erases the games that fit the filters when it asks, whatever arrives meanwhile."""
        doomed = self._games.deleted_rows
        count = self._screen.locale.number(len({record.game_id for record in doomed}))
        ask = partial(
            self._screen.go.confirm, "erase_games", {"games": count}, partial(self._erase, *doomed)
        )
        return bool(doomed) and button(self.t("history.empty_bin"), ask, "danger", "bin")

    async def _erase(self, *records: Record) -> None:
        try:
            with self._screen.reading.following():
                await self._games.erase(*records)
        except StorageError:
            self._screen.show_problem("records-problem", Message("notice.storage"))
        else:
            self._start_afresh(in_bin=self._games.in_bin)

    def _switch_bin(self) -> None:
        self._start_afresh(in_bin=not self._games.in_bin)
        self._screen.scroll_to_top()

    def _arrangement(self) -> Content:
        shown, is_wide = self._games, self._wide.matches
        is_open = is_wide or self._filters_open
        is_a_selection = shown.in_bin or (is_open and bool(shown.asked.filters))
        return (
            h(
                "div.facets",
                map(self._filter_picker, FILTERS),
                not is_wide and self._order(),
                hidden=not is_open,
            ),
            is_a_selection and len(shown.listing.rows) > 1 and self._all_at_once(),
        )

    def _filter_picker(self, name: str) -> Content:
        t, listing, filters = self.t, self._games.listing, self._games.asked.filters
        options = {value: value_title(t, name, value) for value in listing.options[name]}
        if len(options) < 2 and name not in filters:
            return None
        choose = partial(self._filter, name)
        options = {"": t("filter.all")} | options
        return select(column_title(t, name), options, filters.get(name, ""), choose)

    def _order(self) -> Content:
        t, asked = self.t, self._games.asked
        columns = {column: column_title(t, column) for column in COLUMNS}
        order = "descending" if asked.descending else "ascending"
        words = "history.date" if asked.column == "date" else "history"
        orders = {name: t(f"{words}.{name}") for name in ("descending", "ascending")}
        return (
            select(t("history.sort"), columns, asked.column, self._sort_by),
            select(t("history.order"), orders, order, lambda _: self._sort_by(asked.column)),
        )

    def _all_at_once(self) -> Content:
        t, rows, standing = self.t, self._games.listing.rows, self._games.listing.standing
        if self._games.in_bin or not standing:
            undo = partial(self._undo_deletion, *rows)
            return len(standing) < len(rows) and button(
                t("history.undo_all"), undo, id="history-all"
            )
        delete, count = partial(self._delete, *standing), self._screen.locale.number(len(standing))
        ask = partial(self._screen.go.confirm, "delete_games", {"games": count}, delete)
        return button(t("delete_games.title"), ask, symbol="bin", id="history-all")

    async def _delete(self, *records: Record) -> None:
        with self._screen.reading.following():
            await self._games.delete(*records)
        self._show_deletions()

    async def _undo_deletion(self, *records: Record) -> None:
        try:
            with self._screen.reading.following():
                await self._games.undo_deletion(*records)
        except StorageError:
            self._screen.show_problem("records-problem", Message("storage.unreadable"))
        else:
            self._show_deletions()

    def _show_deletions(self) -> None:
        if self._screen.closed:
            # A screen that was opened meanwhile has read only a part of the change.
            self._screen.history.changed.emit()
        self._screen.draw_games()

    def _filter(self, name: str, value: str) -> None:
        self._games.filter(name, value)
        self._draw_from_the_top()

    def _lift_filters(self) -> None:
        for name in self._games.asked.filters:
            self._games.filter(name, "")
        self._draw_from_the_top()

    def _sort_by(self, column: str) -> None:
        self._games.sort_by(column)
        self._draw_from_the_top()

    def _turn_to(self, page: int) -> None:
        self._games.turn_to(page)
        self._draw_from_the_top()

    def _draw_from_the_top(self) -> None:
        self._screen.draw_games()
        self._screen.scroll_to_top()

    def _show_imported(self) -> None:
        self._games.turn_to(0)
        self._start_afresh(in_bin=False)

    def _start_afresh(self, *, in_bin: bool) -> None:
        self._games.start_afresh(in_bin=in_bin)
        self._screen.reload()


def _fold(label: str, is_open: bool, toggle: Callable[[], object], button_id: str) -> Content:
    return button(label, toggle, "fold", "down", aria_expanded=aria_bool(is_open), id=button_id)
