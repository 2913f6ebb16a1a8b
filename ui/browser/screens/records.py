"""What the screens that show the player's finished games have in common."""

from ui.browser.navigator import Navigator
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.dialog import Screen
from ui.game.presentation import mode_title
from ui.kit.markup import Content, h
from ui.kit.storage import StorageError
from ui.kit.translation import Message
from ui.kit.widgets import unreadable
from ui.records.history import History
from ui.records.record import Record


class RecordsScreen(Screen):
    def __init__(self, dialogs: Dialogs, go: Navigator, history: History) -> None:
        super().__init__(dialogs)
        self.go = go
        self.history = history
        self._loaded = self.failed = False

    def opened(self) -> None:
        self.reload()

    def body(self) -> Content:
        if self.failed:
            return unreadable(self.t, self.reload)
        return self.contents() if self._loaded else h("p.empty", self.t("list.loading"))

    async def read(self) -> None:
        """Read what `contents` needs. It may raise StorageError."""
        raise NotImplementedError

    def contents(self) -> Content:
        raise NotImplementedError

    async def after_drawing(self) -> None:
        """Slower work that the screen can be shown without. It may raise StorageError."""

    def reload(self) -> None:
        self.run(self.load())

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
