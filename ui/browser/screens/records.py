"""What the screens that show the player's finished games have in common."""

from typing import TYPE_CHECKING

from ui.browser.screens.dialog import Screen
from ui.game.presentation import mode_title
from ui.kit.translation import Message
from ui.records.history import IMPORTED, Record

if TYPE_CHECKING:
    from ui.browser.app import App


class RecordsScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.records: list[Record] | None = None

    def opened(self) -> None:
        self.run(self.load())

    async def load(self) -> None:
        self.records = await self.app.history.records()
        self.redraw()

    async def watch(self, record: Record) -> None:
        log = await self.app.history.log(record.id)
        if log is None:
            self.show_problem("records-problem", Message("history.no_log"))
        elif record.source == IMPORTED:
            heading = Message(
                "replay.imported", {"name": record.name or self.t("history.nameless")}
            )
            self.app.open("replay", log=log, heading=heading, player=record.name or "")
        else:
            heading = Message("replay.of", {"game": mode_title(self.t, record.mode)})
            self.app.open("replay", log=log, heading=heading)
