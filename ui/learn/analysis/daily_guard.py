"""Keeps the analysis board from giving away today's daily before it is solved."""

from contextlib import suppress

from engine import Game, Move
from engine.cell_numbers import differing
from engine.generation import deal
from engine.position import Position
from ui.game.boards.daily import daily_setup
from ui.game.kinds import DAILY, DAILY_SIZE
from ui.game.session import Session
from ui.kit.dates import date_now
from ui.kit.device import TimeSource
from ui.kit.tasks import in_slices
from ui.records.history.history import History
from ui.storage.database import StorageError


def may_be_daily(position: Position) -> bool:
    return position.size == DAILY_SIZE and bool(position.opened)


class DailyGuard:
    """It goes only by the daily's opening, which anyone may see.

    If it compared the hidden cells too, a refusal would tell what is under them.
    """

    def __init__(self, session: Session, history: History, time: TimeSource) -> None:
        self._session = session
        self._history = history
        self._time = time
        self._openings: dict[str, Position] = {}

    async def withholds(self, position: Position) -> bool:
        """Whether it must get no answer. A daily that is marked as assisted may have one."""
        play = self._session.play
        is_assisted = play.assisted and play.setup.day == self._today
        return not is_assisted and await self.spoils(position)

    async def spoils(self, position: Position) -> bool:
        """Whether it is a position of today's daily, and the player has yet to solve that."""
        if not may_be_daily(position):
            return False
        today = self._today
        opening = await self._opening(today)
        # The empty cells follow from the numbers round them, so they need not have been entered.
        numbers = opening.frontier
        if numbers & (position.covered | differing(opening.numbers, position.numbers)):
            return False
        with suppress(StorageError):
            dailies = await self._history.records(DAILY.mode)
            return not any(game.day == today and game.cleared for game in dailies)
        return True

    @property
    def _today(self) -> str:
        return date_now(self._time).isoformat()

    async def _opening(self, day: str) -> Position:
        if day not in self._openings:
            setup = daily_setup(day)
            assert setup.seed and setup.start
            dealing = deal(setup.spec, setup.seed, *setup.start, setup.rules)
            board = await in_slices(dealing, self._time)
            self._openings[day] = Game(board, [Move(0, "open", *setup.start)]).position
        return self._openings[day]
