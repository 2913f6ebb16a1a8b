"""Work that the player is waiting for, and that is usually over at once."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

from engine.slices import Slices
from ui.kit.device import TimeSource
from ui.kit.tasks import NEXT_TURN_MS, in_slices, spawn

T = TypeVar("T")
# A context manager that shows a progress bar, and gives a function that sets its progress.
ShowProgress = Callable[[], AbstractContextManager[Callable[[float], object]]]

# Nearly all work on the standard levels ends within this, and so never flashes a progress bar.
_AT_ONCE_MS = 25


class ForegroundTask:
    """One piece of work at a time. A new one takes the place of one that is still running."""

    def __init__(self, time: TimeSource, show_progress: ShowProgress) -> None:
        self._time = time
        self._show_progress = show_progress
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self, work: Slices[T], done: Callable[[T], object]) -> None:
        """Short work has been handed to `done` when this returns. Longer work goes on in slices."""
        self.cancel()
        deadline = self._time.steady() + _AT_ONCE_MS
        try:
            while self._time.steady() < deadline:
                next(work)
        except StopIteration as finished:
            result = finished.value
        else:
            self._task = spawn(self._go_on(work, done))
            return
        done(result)

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    async def _go_on(self, work: Slices[T], done: Callable[[T], object]) -> None:
        with self._show_progress() as report:
            await asyncio.sleep(NEXT_TURN_MS / 1000)
            result = await in_slices(work, self._time, report)
        self._task = None
        done(result)
