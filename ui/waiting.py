"""What waits for the player today: the daily board, with its streak, and training that is due."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal

from ui.game.kinds import DAILY
from ui.game.play import Play
from ui.game.session import Session
from ui.kit.dates import date_now, follow_date
from ui.kit.device import TimeSource
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.records.history.history import History
from ui.records.statistics.daily_standing import DailyStanding
from ui.storage import keys
from ui.storage.database import StorageError, overlaps
from ui.storage.players import Players

# Facts arrive page after page, and reading them all again for each would slow them.
_REREAD_AFTER_SECONDS = 0.5
# A speed player starts again sooner than this, and must not meet a long read at the first click.
_REST_SECONDS = 2.5
# The height of the tiles that show it, with their margins.
_TILES_HEIGHT = 72


class Waiting:
    def __init__(
        self, session: Session, history: History, players: Players, time: TimeSource
    ) -> None:
        self._session = session
        self._history = history
        self._players = players
        self._time = time
        self._has_moved = False
        self._readings: dict[object, asyncio.Task[None]] = {}
        # None until it has been read, so that no streak is ever shown as lost by mistake.
        self.daily: DailyStanding | None = None
        self.training = 0
        self.changed: Signal[[]] = Signal()
        session.moved.connect(lambda *_: self._note_move())

    @property
    def is_between_games(self) -> bool:
        """A game that was left unfinished hides nothing until it is taken up again today."""
        return self._session.play.status != "playing" or not self._has_moved

    @property
    def offers_daily(self) -> bool:
        """Not while today's board is on the screen, as its own card tells of it."""
        return bool(self.daily and self._session.play.setup.day != self.daily.today.isoformat())

    async def follow(self) -> None:
        """Keep up to date until this is cancelled."""
        self._session.finished.connect(self._game_finished)
        self._history.changed.connect(lambda: self._read_all(_REREAD_AFTER_SECONDS))
        self._players.switched.connect(lambda *_: self._forget())
        for signal in (self._players.written, self._players.changed):
            signal.connect(self._facts_changed)
        await follow_date(self._time, lambda _: self._begin_day())

    def _note_move(self) -> None:
        self._has_moved = True

    def _begin_day(self) -> None:
        # Midnight does not interrupt a game that is being played.
        self._has_moved &= self._session.in_play
        self._read_all()

    def _game_finished(self, play: Play) -> None:
        if play.setup.day:
            self._start(self._read_daily)

    def _forget(self) -> None:
        self.daily, self.training = None, 0
        self.changed.emit()

    def _facts_changed(self, prefix: str) -> None:
        if overlaps(prefix, keys.DELETIONS):
            self._read_all(_REREAD_AFTER_SECONDS)
        elif overlaps(prefix, keys.ATTEMPTS):
            self._start(self._read_training, _REREAD_AFTER_SECONDS)
        elif overlaps(prefix, keys.JUDGEMENTS):
            self._start(self._read_training, _REST_SECONDS)

    def _read_all(self, delay: float = 0) -> None:
        self._start(self._read_daily, delay)
        self._start(self._read_training, delay)

    def _start(self, read: Callable[[], Awaitable[None]], delay: float = 0) -> None:
        async def read_and_tell() -> None:
            await asyncio.sleep(delay)
            with suppress(StorageError):
                await read()
                self.changed.emit()

        if earlier := self._readings.get(read):
            earlier.cancel()
        self._readings[read] = spawn(read_and_tell())

    async def _read_daily(self) -> None:
        self.daily = DailyStanding(await self._history.records(DAILY.mode), date_now(self._time))

    async def _read_training(self) -> None:
        # Imported here to keep start-up short.
        from ui.learn.train.due import due_today

        # It reads much, which would be felt in a game.
        while self._session.in_play:
            await asyncio.sleep(_REST_SECONDS)
        self.training = await due_today(self._history, date_now(self._time))


def room_for_tiles(above: float, below: float) -> Literal["above", "below", "none"]:
    """Which of the empty spaces round the board can hold the tiles."""
    if above >= _TILES_HEIGHT:
        return "above"
    return "below" if below >= _TILES_HEIGHT else "none"
