"""What the screens that talk to the server have in common."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from engine import Board, Move
from ui.browser.screens.dialog import Screen
from ui.game.log import Log
from ui.kit.translation import Message
from ui.online.api import ApiError

if TYPE_CHECKING:
    from ui.browser.app import App


class OnlineScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        assert app.ranked is not None
        self.ranked = app.ranked
        self.account = app.ranked.account

    async def attempt(self, problem_id: str, call: Callable[[], Awaitable[object]]) -> bool:
        """Make one call at a time. If it fails, say why in the part `problem_id`."""
        if self.element.hasAttribute("aria-busy"):
            return False
        self.element.setAttribute("aria-busy", "true")
        self.region.update(problem_id)
        try:
            await call()
        except ApiError as error:
            self.show_problem(problem_id, error.message)
            return False
        finally:
            self.element.removeAttribute("aria-busy")
        return True

    async def watch(self, problem_id: str, game_id: str) -> None:
        async def fetch_and_open() -> None:
            game = await self.account.call("GET", f"replays/{game_id}")
            log = Log(Board.from_rows(game["board"]), [Move(**move) for move in game["moves"]])
            heading = Message("replay.by", {"name": game["name"]})
            self.app.open("replay", log=log, heading=heading, player=game["name"])

        await self.attempt(problem_id, fetch_and_open)
