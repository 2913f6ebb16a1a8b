"""Opening files that were picked or dropped: replays, boards or a backup."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from ui.browser.kit.screen import Screen
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import by_id, painted
from ui.browser.platform.folders import files_in, is_folder
from ui.browser.records.name_language_screen import BrowserLanguages
from ui.kit.markup import Content, h
from ui.kit.translation import Message
from ui.kit.widgets import actions, button, caption
from ui.records.finished_game import FinishedGame
from ui.records.replays.replay_import import (
    BACKUP_ENDINGS,
    ImportReport,
    ReplayFile,
    ReplayImporter,
)


async def open_dropped(
    dropped: list[Any],
    go: Navigator,
    importer: ReplayImporter,
    tell: Callable[[Message], object],
) -> None:
    """One game opens over the board. Anything more goes to History, which shows its progress."""
    name = dropped[0].name.lower()
    if len(dropped) > 1 or is_folder(dropped[0]) or name.endswith(".evfs"):
        go.import_replays(dropped)
    elif name.endswith(BACKUP_ENDINGS):
        go.import_backup(dropped[0])
    else:
        report = ImportReport()
        files = await files_in(dropped)
        await importer.bring_in(files, report, names=importer.name_reading(BrowserLanguages(go)))
        if report.only_game:
            _watch(go, *report.only_game)
        elif report.refused:
            tell(Message("file.refused", {"name": dropped[0].name, "reason": report.refused[0][1]}))
        else:
            go.history()


class ImportPanel:
    """The part of History that shows an import's progress, and then what came of each file."""

    def __init__(
        self,
        screen: Screen,
        go: Navigator,
        importer: ReplayImporter,
        tell: Callable[[Message], object],
        ended: Callable[[], object],
    ) -> None:
        self._screen = screen
        self._go = go
        self._importer = importer
        self._tell = tell
        self._ended = ended
        self._report: ImportReport | None = None
        self._names = importer.name_reading(BrowserLanguages(go))
        self._waiting: list[Any] = []
        self._work: asyncio.Task[object] | None = None

    @property
    def busy(self) -> bool:
        return self._work is not None

    def part(self) -> Content:
        return h("div.offer", self._contents(), id="import")

    def take(self, picked: list[Any]) -> None:
        """Files that come while others are being imported wait their turn."""
        self._waiting += picked
        if self._waiting and not self._work:
            self._start([])

    def _start(self, again: list[ReplayFile]) -> None:
        self._report = ImportReport()
        self._names = self._importer.name_reading(BrowserLanguages(self._go))
        self._work = self._screen.run(self._import(self._report, again))
        self._work.add_done_callback(lambda _: self._finish(may_watch=not again))
        self._draw()

    async def _import(self, report: ImportReport, again: list[ReplayFile]) -> None:
        # A long game makes the page pause, so the bar must be showing by then.
        await painted()
        await self._importer.bring_in(again, report, self._draw_progress, self._names)
        while picked := self._waiting:
            self._waiting = []
            files = await files_in(picked)
            await self._importer.bring_in(files, report, self._draw_progress, self._names)

    async def _change_language(self, files: list[ReplayFile]) -> None:
        if await self._names.ask() and not self._work:
            self._start(files)

    def _finish(self, *, may_watch: bool) -> None:
        self._work, self._waiting = None, []
        if (report := self._report) is None:
            return
        if not self._screen.closed:
            self._draw()
            self._ended()
            if may_watch and report.only_game:
                _watch(self._go, *report.only_game)
        elif left := report.files - report.files_read:
            self._tell(Message("import.left", {"count": left}))

    def _draw(self) -> None:
        self._screen.region.update("import", self._contents())

    def _draw_progress(self) -> None:
        if (report := self._report) and (bar := by_id("import-bar")):
            bar.value = report.share_done
            by_id("import-count").textContent = self._count(report)

    def _count(self, report: ImportReport) -> str:
        return self._screen.t(
            "import.progress", share=self._screen.locale.percent(report.share_done)
        )

    def _contents(self) -> Content:
        t, report = self._screen.t, self._report
        if report is None:
            return None
        if self._work:
            return (
                h("label", self._count(report), id="import-count", for_="import-bar"),
                h("progress", id="import-bar", value=report.share_done),
                actions(button(t("action.cancel"), self._work.cancel)),
            )
        refused = len(report.refused) + report.unlisted_refusals
        counts = {"added": report.added, "known": report.known, "refused": refused}
        lines = [t(f"import.{name}", count=count) for name, count in counts.items()]
        if report.renamed:
            lines.append(t("import.renamed", count=report.renamed))
        if report.files_read < report.files:
            lines.append(t("import.stopped", count=report.files - report.files_read))
        change = partial(self._change_language, report.in_language)
        return (
            h("p", " ".join(lines), role="status"),
            self._refusals(report),
            bool(report.boards) and self._boards(report),
            bool(report.in_language) and h("p.note", self._language()),
            actions(
                bool(report.in_language) and button(t("names.change"), change),
                button(t("action.dismiss"), self._dismiss),
            ),
        )

    def _language(self) -> str:
        t, encoding = self._screen.t, self._names.encoding
        if encoding is None:
            return t("names.unread")
        return t("names.read_as", language=t(f"names.{encoding}"))

    def _refusals(self, report: ImportReport) -> Content:
        t = self._screen.t
        names_by_reason: dict[str, list[str]] = {}
        for name, reason in report.refused:
            names_by_reason.setdefault(t.say(reason), []).append(name)
        lines = (
            h("li", t("file.refused", name=", ".join(names), reason=reason))
            for reason, names in names_by_reason.items()
        )
        listing = h("ul.refusals", lines, tabindex="0", aria_label=t("import.refusals"))
        return bool(report.refused) and h("div", listing, role="alert")

    def _boards(self, report: ImportReport) -> Content:
        t = self._screen.t
        rows = (
            h(
                "li",
                caption(h("bdi", name)),
                button(t("import.open"), partial(_watch, self._go, name, board)),
            )
            for name, board in report.boards
        )
        more = report.unlisted_boards
        return (
            h("p", t("import.boards", count=len(report.boards))),
            h("ul.rows.boards", rows),
            bool(more) and h("p", t("import.more_boards", count=more)),
        )

    def _dismiss(self) -> None:
        self._report = None
        self._draw()


def _watch(go: Navigator, file_name: str, game: FinishedGame) -> None:
    go.replay(game, Message("replay.imported", {"name": game.record.name or file_name}))
