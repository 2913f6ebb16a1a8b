"""Taking the device's data out, as CSV or a backup, and bringing a backup in."""

from collections.abc import Generator
from typing import Any, TypeVar

import js

from ui.assembly import Parts
from ui.browser.platform.dialogs import Dialogs
from ui.browser.platform.dom import by_id
from ui.browser.platform.transfer import download, read_file
from ui.browser.screens.dialog import Screen
from ui.kit.markup import Content, h
from ui.kit.tasks import in_slices
from ui.kit.translation import Message
from ui.kit.widgets import actions, button, file_button, problem, section
from ui.records.backup import (
    MAX_MEGABYTES,
    Backup,
    BackupError,
    gather,
    merge,
    read_backup,
    write_backup,
)
from ui.records.spreadsheet import history_csv
from ui.settings import NAMES

T = TypeVar("T")


class BackupScreen(Screen):
    title = "data.title"

    def __init__(self, dialogs: Dialogs, parts: Parts, dropped: Any = None) -> None:
        super().__init__(dialogs)
        self.app = parts
        self._dropped = dropped

    def opened(self) -> None:
        if self._dropped:
            self.run(self._restore(self._dropped))

    def body(self) -> Content:
        t = self.t
        return (
            section(
                t("data.backup"),
                h(
                    "p.note",
                    t("data.backup.note"),
                    bool(self.app.connection) and f" {t('data.backup.key')}",
                ),
                actions(
                    button(
                        t("data.export"), lambda: self.run(self._back_up()), "primary", "download"
                    ),
                    file_button(t("data.import"), lambda files: self.run(self._restore(files[0]))),
                ),
                h("progress", id="data-progress", aria_label=t("list.loading"), hidden=True),
                h("p.status", id="data-status", role="status"),
                problem("data-problem"),
            ),
            section(
                t("data.spreadsheet"),
                h("p.note", t("data.spreadsheet.note")),
                button(t("data.csv"), self._export_csv, symbol="download"),
            ),
        )

    async def _export_csv(self) -> None:
        download(
            _dated("history", "csv"), history_csv(await self.app.history.records()), "text/csv"
        )

    async def _back_up(self) -> None:
        app = self.app
        backup = await gather(
            app.store, app.preferences, app.connection.outbox.waiting if app.connection else []
        )
        content = await self._with_progress(write_backup(backup, app.platform))
        download(_dated("backup", "json"), content, "application/json")

    async def _restore(self, file: Any) -> None:
        app = self.app
        self.region.update("data-status")
        self.region.update("data-problem")
        try:
            if file.size > MAX_MEGABYTES * 1_000_000:
                raise BackupError("too_large", limit=MAX_MEGABYTES)
            backup = await self._with_progress(read_backup(await read_file(file), app.platform))
            added = await merge(backup, app.store, app.preferences)
        except (BackupError, OSError) as error:
            reason = error.message if isinstance(error, BackupError) else Message("file.unreadable")
            self.show_problem("data-problem", reason, Message("backup.unchanged"))
            return
        await self._take_up(backup)
        others = sum(record.player != app.history.player for record in added)
        note = bool(others) and f" {self.t('data.others', count=others)}"
        self.region.update("data-status", self.t("data.imported", count=len(added)), note)

    async def _take_up(self, backup: Backup) -> None:
        app = self.app
        app.history.changed_elsewhere()
        for name in NAMES:
            app.settings.reload(name)
        if app.connection:
            for entry in backup.results:
                await app.connection.outbox.add(entry)
        if app.session.play.status == "ready":
            await app.session.switch(app.session.play.setup)

    async def _with_progress(self, steps: Generator[float, None, T]) -> T:
        bar = by_id("data-progress")

        def report(progress: float) -> None:
            bar.hidden, bar.value = False, progress

        try:
            return await in_slices(steps, self.app.platform, report)
        finally:
            bar.hidden = True


def _dated(name: str, extension: str) -> str:
    return f"minesweeper-{name}-{js.Date.new().toISOString()[:10]}.{extension}"
