"""Every finished game, newest first, and the way in for replay files."""

from functools import partial
from typing import Any

from ui.browser.navigator import Navigator
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.adoption import AdoptionOffer
from ui.browser.screens.files import FileOpener
from ui.browser.screens.records import RecordsScreen
from ui.game.presentation import mode_title, size_text
from ui.kit.markup import Content, h, icon
from ui.kit.tasks import spawn
from ui.kit.widgets import caption, file_button, pager, problem, select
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
        adoption: Adoption,
        files: FileOpener,
    ) -> None:
        super().__init__(dialogs, go, history)
        self._files = files
        self._offer = AdoptionOffer(self, adoption, adopted=self.reload)
        self.records: list[Record] = []
        self._mode = ""
        self._page = 0

    async def read(self) -> None:
        self.records = await self.history.records()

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
        when = locale.date(record.ended, dateStyle="medium", timeStyle="short")
        solved = f"{t('numbers.bbbv')} {record.bbbv_solved}/{record.bbbv}"
        return h(
            "li",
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
        )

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
