"""The owner of a game's end: it keeps the game, sends its result, and tells the views."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ui.game.play import Play
from ui.game.saves import Saves, save_prefix
from ui.kit.device import TimeSource
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.records.history import History, Record, record_of_play


class Result(NamedTuple):
    """A finished game as it counts, with the best time that stood before it."""

    record: Record
    previous_best: int | None

    @property
    def new_best(self) -> bool:
        best = self.previous_best
        return self.record.timed and (best is None or self.record.time_ms < best)


class Recorder:
    def __init__(self, time: TimeSource, saves: Saves, history: History) -> None:
        self._time = time
        self._saves = saves
        self._history = history
        self.submit: Callable[[Play], Awaitable[bool]] | None = None
        # Games that have just finished, and whose saves are not yet dropped.
        self.being_kept: set[str] = set()
        self.recorded: Signal[[Play, Result]] = Signal()
        self.rested: Signal[[]] = Signal()

    @property
    def busy(self) -> bool:
        return bool(self.being_kept)

    def finish(self, play: Play) -> None:
        # First, since any delay in sending can add to the ranked time.
        queued = self.submit(play) if self.submit and play.kind.refereed else None
        self.being_kept.add(play.id)
        spawn(self._keep(play, queued, self._time.wall()))

    def note_help(self, play: Play) -> None:
        if play.kind.repeatable:
            self._history.note_help(play.log.board)

    async def has_ended(self, play: Play) -> bool:
        return await self._history.log(play.id) is not None

    async def _keep(self, play: Play, queued: Awaitable[bool] | None, ended: int) -> None:
        # The save is dropped only once the outbox has the result, so no moment has neither.
        safe = queued is None or await queued
        record = record_of_play(play, self._history.player, ended)
        if play.kind.repeatable and await self._history.has_met(record):
            record = record._replace(assisted=True)
        previous_best = await self._history.best_time(record.mode)
        self._saves.forget(play)
        await self._history.add(record, play.log, drop=[save_prefix(play)] if safe else [])
        self.being_kept.discard(play.id)
        self.recorded.emit(play, Result(record, previous_best))
        self.rested.emit()
