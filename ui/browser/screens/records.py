"""What the screens that show the player's finished games have in common."""

from ui.browser.navigator import Navigator
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.dialog import Screen
from ui.game.kinds import IMPORTED
from ui.game.presentation import mode_title
from ui.kit.translation import Message
from ui.records.history import History, Record


class RecordsScreen(Screen):
    def __init__(self, dialogs: Dialogs, go: Navigator, history: History) -> None:
        super().__init__(dialogs)
        self.go = go
        self.history = history
        self.records: list[Record] | None = None

    def opened(self) -> None:
        self.run(self.load())

    async def load(self) -> None:
        self.records = await self.history.records()
        self.redraw()

    async def watch(self, record: Record) -> None:
        log = await self.history.log(record.id)
        if log is None:
            self.show_problem("records-problem", Message("history.no_log"))
        elif record.kind is IMPORTED:
            heading = Message(
                "replay.imported", {"name": record.name or self.t("history.nameless")}
            )
            self.go.replay(log, heading, player=record.name or "")
        else:
            heading = Message("replay.of", {"game": mode_title(self.t, record.mode)})
            self.go.replay(log, heading)
