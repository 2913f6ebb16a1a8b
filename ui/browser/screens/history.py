"""Every finished game, newest first, and the way in for replay files."""

from functools import partial
from itertools import chain
from operator import attrgetter
from typing import Any

from ui.browser.navigator import Navigator
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.adoption import AdoptionOffer
from ui.browser.screens.files import FileOpener
from ui.browser.screens.records import RecordsScreen
from ui.game.presentation import mode_title, size_text
from ui.kit.markup import Content, h, icon
from ui.kit.storage import StorageError
from ui.kit.tasks import spawn
from ui.kit.translation import Message
from ui.kit.widgets import button, caption, file_button, pager, problem, select, tool
from ui.online.sync.schedule import Sync
from ui.records.adoption import Adoption
from ui.records.history import History
from ui.records.record import Record

_PAGE_SIZE = 25
_SYMBOLS = {"won": "trophy", "lost": "mine", "unfinished": "pause"}


class HistoryScreen(RecordsScreen):
    title = "history.title"
    address = "history"
    style = "tall broad history"

    def __init__(
        self,
        dialogs: Dialogs,
        go: Navigator,
        history: History,
        sync: Sync | None,
        adoption: Adoption,
        files: FileOpener,
    ) -> None:
        super().__init__(dialogs, go, history, sync)
        self._files = files
        self._offer = AdoptionOffer(self, adoption, adopted=self.reload)
        self.records: list[Record] = []
        # By game, those deleted on this screen. They keep their rows, to offer an undo.
        self._deleted: dict[str, list[Record]] = {}
        self._mode = ""
        self._page = 0

    async def read(self) -> None:
        records, player = await self.history.records(), self.history.player
        standing = {record.game_id for record in records}
        self._deleted = {
            game_id: endings
            for game_id, endings in self._deleted.items()
            if game_id not in standing and endings[0].player == player
        }
        self.records = sorted(chain(records, *self._deleted.values()), key=attrgetter("ended"))

    async def after_drawing(self) -> None:
        # An empty history looks like lost games, so it says whose they are.
        await self._offer.look(tell_of_locked=not self.records)

    def take(self, files: list[Any]) -> None:
        """Import files that were picked or dropped."""
        spawn(self._import(files))

    def contents(self) -> Content:
        t = self.t
        played = sorted({record.mode for record in self.records})
        modes = {"": t("history.all")} | {mode: mode_title(t, mode) for mode in played}
        chosen = [record for record in reversed(self.records) if self._mode in ("", record.mode)]
        start = self._page * _PAGE_SIZE
        rows = map(self._row, chosen[start : start + _PAGE_SIZE])
        return (
            h(
                "div.filters",
                select(t("statistics.mode"), modes, self._mode, self._choose),
                file_button(t("history.import"), self.take, multiple=True),
            ),
            problem("records-problem"),
            self._offer.part(),
            h("ul.rows", rows) if chosen else h("p.empty", t("history.empty")),
            pager(t, self._page, start + _PAGE_SIZE < len(chosen), self._turn_to),
            h("p.note", t("history.files")),
        )

    def _row(self, record: Record) -> Content:
        t, locale = self.t, self.locale
        title = mode_title(t, record.mode)
        labels = [t(record.kind.badge)] if record.kind.badge else []
        labels += [t("mode.assisted")] if record.assisted else []
        labels += [t("mode.second_try")] if record.second_try else []
        if record.kind.from_file:
            title = record.name or size_text(t, record.width, record.height, record.mines)
        when = locale.moment(record.ended)
        if record.game_id in self._deleted:
            undo = button(t("history.undo"), partial(self._undo_deletion, record))
            return h("li.game", caption(t("history.deleted"), (h("bdi", title), " · ", when)), undo)
        solved = f"{t('numbers.bbbv')} {record.bbbv_solved}/{record.bbbv}"
        return h(
            "li.game",
            h(
                f"button.{record.outcome}",
                h(
                    "span.emblem",
                    icon(_SYMBOLS[record.outcome]),
                    h("span.unseen", t(f"outcome.{record.outcome}")),
                ),
                caption((h("bdi", title), (h("span.badge", label) for label in labels)), when),
                h("span.end", caption(locale.duration(record.time_ms), solved)),
                on_click=partial(self.watch, record),
            ),
            tool(t("history.delete"), "bin", partial(self._delete, record)),
        )

    def _delete(self, record: Record) -> None:
        self.history.delete(record)
        self._deleted[record.game_id] = [r for r in self.records if r.game_id == record.game_id]
        self.redraw()

    async def _undo_deletion(self, record: Record) -> None:
        try:
            await self.history.undo_deletion(record)
        except StorageError:
            self.show_problem("records-problem", Message("storage.unreadable"))
        else:
            self._deleted.pop(record.game_id, None)
            self.redraw()

    def _choose(self, mode: str) -> None:
        self._mode = mode
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.redraw(keep_scroll=False)

    async def _import(self, files: list[Any]) -> None:
        problems = await self._files.open_replays(files)
        self._mode, self._page = "", 0
        await self.load()
        if problems:
            self.show_problem("records-problem", *problems)
