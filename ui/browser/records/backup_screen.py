"""Taking the player's data out, as CSV or a backup, and bringing a backup in."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from ui.browser.kit.adoption_offer import AdoptionOffer
from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.browser.platform.dom import by_id
from ui.browser.platform.transfer import Download, PickedFile
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.kit.dates import date_now
from ui.kit.device import TimeSource
from ui.kit.markup import Content, h
from ui.kit.tasks import Job, in_slices
from ui.kit.translation import Message
from ui.kit.widgets import actions, button, file_button, problem, section
from ui.learn.coach.judgements import Judgements
from ui.records.backup.arrival import arrive
from ui.records.backup.backup_export import BackupExporter
from ui.records.backup.backup_format import BackupError
from ui.records.backup.backup_import import BackupImporter
from ui.records.history.history import History
from ui.records.history.spreadsheet import history_csv
from ui.records.merging.adoption import Adoption
from ui.storage.database import StorageError

_UNREADABLE = Message("storage.unreadable")
_BUSY = Message("data.busy")


class Transfers(NamedTuple):
    """What moves data in and out. `job` carries on when the screen is closed."""

    job: Job
    exporter: BackupExporter
    importer: BackupImporter
    adoption: Adoption
    history: History
    judgements: Judgements


class BackupScreen(Screen):
    title = "data.title"

    def __init__(
        self,
        go: Navigator,
        transfers: Transfers,
        session: Session,
        switcher: Switcher,
        time: TimeSource,
        tell: Callable[[Message], object],
        *,
        has_accounts: bool,
        dropped: Any,
        save: bool,
    ) -> None:
        """It starts by importing a `dropped` file, or with `save`, by saving one."""
        super().__init__(go)
        self._dropped, self._saves_at_once = dropped, save
        self._transfers = transfers
        self._session = session
        self._switcher = switcher
        self._time = time
        self._tell = tell
        self._has_accounts = has_accounts
        self._offer = AdoptionOffer(self, transfers.adoption)
        self._news: list[Message] = []
        self._problems: list[Message] = []
        self._percent = -1

    def opened(self) -> None:
        self.run(self._offer.look())
        if self._dropped:
            self.take(self._dropped)
        elif self._saves_at_once:
            self.save()

    def body(self) -> Content:
        t = self.t
        export = button(t("data.export"), self.save, "primary", "download")
        return (
            section(
                t("data.backup"),
                h(
                    "p.note",
                    t("data.backup.note"),
                    self._has_accounts and f" {t('data.backup.key')}",
                ),
                actions(export, file_button(t("data.import"), lambda files: self.take(files[0]))),
                h("progress", id="data-progress", aria_label=t("list.loading"), hidden=True),
                h("div.report", self._lines(self._news), id="data-status", role="status"),
                problem("data-problem", " ".join(map(t.say, self._problems))),
                self._offer.part(),
            ),
            section(
                t("data.spreadsheet"),
                h("p.note", t("data.spreadsheet.note")),
                button(t("data.csv"), partial(self._start, self._export_csv), symbol="download"),
            ),
        )

    def save(self) -> None:
        self._start(self._back_up)

    def take(self, file: Any) -> None:
        """Import a file that was picked or dropped."""
        if self._transfers.job.busy:
            self._say(problems=[_BUSY])
        else:
            self._start(partial(self._restore, PickedFile(file)))

    def _start(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def with_progress() -> None:
            self._say()
            self.element.setAttribute("aria-busy", "true")
            self._show_progress(None)
            try:
                await work()
            finally:
                self.element.removeAttribute("aria-busy")
                if not self.closed:
                    by_id("data-progress").hidden = True

        # A second press on this screen is a double tap, and needs no answer.
        if not self._transfers.job.start(with_progress) and not self.element.hasAttribute(
            "aria-busy"
        ):
            self._say(problems=[_BUSY])

    async def _export_csv(self) -> None:
        history, judgements = self._transfers.history, self._transfers.judgements
        file, stop_following = Download(), history.progressed.connect(self._show_progress)
        try:
            records = await history.records()
            await judgements.fill_in(records)
            writing = history_csv(records, await history.causes(), file.add)
            await in_slices(writing, self._time, self._show_progress)
        except StorageError:
            self._say(problems=[_UNREADABLE])
        else:
            file.offer(self._file_name("history", "csv"), "text/csv")
        finally:
            stop_following()

    async def _back_up(self) -> None:
        def report(count: int) -> None:
            if not self.closed:
                self._say([Message("data.exporting", {"count": count})])

        file = Download()
        try:
            count = await self._transfers.exporter.export(file.add, report)
        except StorageError:
            self._say(problems=[_UNREADABLE, Message("data.not_exported")])
        else:
            file.offer(self._file_name("backup", "jsonl.gz"), "application/gzip")
            self._say([Message("data.exported", {"count": count})])

    async def _restore(self, file: PickedFile) -> None:
        unchanged = Message("backup.unchanged")
        try:
            imported = await self._transfers.importer.bring_in(file, self._show_progress)
        except BackupError as error:
            self._say(problems=[error.message, unchanged])
            return
        except (OSError, StorageError) as error:
            reason = Message("file.unreadable") if isinstance(error, OSError) else _UNREADABLE
            self._say(problems=[reason, unchanged])
            return
        arrive(imported, self._session, self._switcher, watching=not self.closed)
        # The job must end with its report, or the next file would find it still busy.
        if imported.complete:
            self._say([*imported.messages(), *await self._word_on_deleted_games()])
        else:
            self._say(problems=imported.messages())
        if not self.closed:
            self.run(self._offer.look(tell_of_locked=True))

    async def _word_on_deleted_games(self) -> list[Message]:
        with suppress(StorageError):
            if await self._transfers.history.deleted_ids():
                return [Message("data.deleted")]
        return []

    def _say(
        self, news: list[Message] | None = None, problems: list[Message] | None = None
    ) -> None:
        self._news, self._problems = news or [], problems or []
        if self.closed:
            for message in (self._problems or self._news)[:1]:
                self._tell(message)
            return
        self.region.update("data-status", self._lines(self._news))
        self.show_problem("data-problem", *self._problems)

    def _lines(self, messages: list[Message]) -> Content:
        return [h("p", self.t.say(message)) for message in messages]

    def _show_progress(self, done: float | None) -> None:
        """None is for work whose length is not known."""
        percent = -1 if done is None else int(done * 100)
        if not self.closed and (percent != self._percent or by_id("data-progress").hidden):
            self._percent, bar = percent, by_id("data-progress")
            bar.hidden = False
            if done is None:
                bar.removeAttribute("value")
            else:
                bar.value = done

    def _file_name(self, name: str, extension: str) -> str:
        return f"minesweeper-{name}-{date_now(self._time)}.{extension}"


def build(app: App, dropped: Any = None, *, save: bool = False) -> BackupScreen:
    parts = app.parts
    transfers = Transfers(
        parts.transfer,
        parts.exporter(),
        parts.importer(),
        parts.adoption(),
        parts.history,
        parts.judgements,
    )
    return BackupScreen(
        app.go,
        transfers,
        parts.session,
        parts.switcher,
        parts.platform,
        app.tell,
        has_accounts=parts.connection is not None,
        dropped=dropped,
        save=save,
    )


def build_saving(app: App) -> BackupScreen:
    return build(app, save=True)
