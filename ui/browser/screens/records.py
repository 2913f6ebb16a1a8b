"""What the screens that show the player's finished games have in common."""

import asyncio

from ui.browser.navigator import Navigator
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.dialog import Screen
from ui.browser.screens.sync import SyncReport
from ui.game.presentation import mode_title
from ui.kit.markup import Content, h
from ui.kit.storage import StorageError
from ui.kit.tasks import later
from ui.kit.translation import Message
from ui.kit.widgets import unreadable
from ui.online.sync.schedule import Sync
from ui.records.history import History
from ui.records.record import Record

# Games arrive page after page, and reading the whole history for each would slow them.
_REREAD_AFTER_MS = 600


class RecordsScreen(Screen):
    def __init__(
        self, dialogs: Dialogs, go: Navigator, history: History, sync: Sync | None
    ) -> None:
        super().__init__(dialogs)
        self.sync_report = SyncReport(self, sync)
        self._rereading: asyncio.Handle | None = None
        self._loading: asyncio.Task[object] | None = None
        self.go = go
        self.history = history
        self._loaded = self.failed = False

    def opened(self) -> None:
        self.reload()
        self.listeners.until_closed(self.history.changed.connect(self.reread_soon))
        self.sync_report.follow()

    def body(self) -> Content:
        if self.failed:
            return unreadable(self.t, self.reload)
        contents = self.contents() if self._loaded else h("p.empty", self.t("list.loading"))
        return self.sync_report.part(), contents

    async def read(self) -> None:
        """Read what `contents` needs. It may raise StorageError."""
        raise NotImplementedError

    def contents(self) -> Content:
        raise NotImplementedError

    async def after_drawing(self) -> None:
        """Slower work that the screen can be shown without. It may raise StorageError."""

    def reload(self) -> None:
        if self._loading:
            self._loading.cancel()
        if not self.closed:
            self._loading = self.run(self.load())

    def reread_soon(self) -> None:
        if self._rereading:
            self._rereading.cancel()
        self._rereading = later(_REREAD_AFTER_MS, self.reload)

    async def load(self) -> None:
        try:
            await self.read()
            self._loaded, self.failed = True, False
            self.redraw()
            await self.after_drawing()
        except StorageError:
            self.failed = True
            self.redraw()

    async def watch(self, record: Record) -> None:
        try:
            log = await self.history.log(record.id)
        except StorageError:
            self.show_problem("records-problem", Message("storage.unreadable"))
            return
        if log is None:
            self.show_problem("records-problem", Message("history.no_log"))
        elif record.kind.from_file:
            heading = Message(
                "replay.imported", {"name": record.name or self.t("history.nameless")}
            )
            self.go.replay(log, heading, player=record.name or "")
        else:
            heading = Message("replay.of", {"game": mode_title(self.t, record.mode)})
            self.go.replay(log, heading)
