"""Work that goes on while the page stays responsive."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from engine.slices import Slices
from ui.kit.device import TimeSource
from ui.kit.signal import Signal

T = TypeVar("T")

_SLICE_MS = 12
# What is put off for this long comes after the input and the timers that are already waiting.
NEXT_TURN_MS = 3

# The event loop holds tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    task = asyncio.ensure_future(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


class Job:
    """Work of which only one piece runs at a time, and which outlives the screen that began it."""

    def __init__(self) -> None:
        self._task: asyncio.Task[object] | None = None
        self.rested: Signal[[]] = Signal()

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self, work: Callable[[], Coroutine[Any, Any, object]]) -> bool:
        """False if the last piece is still running."""
        if self.busy:
            return False
        self._task = spawn(work())
        self._task.add_done_callback(lambda _: self.rested.emit())
        return True

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()


def later(milliseconds: float, callback: Callable[[], object]) -> asyncio.Handle:
    """Call back after a delay. Pyodide's handle can be cancelled, but has no `when`."""
    return asyncio.get_event_loop().call_later(milliseconds / 1000, callback)


async def in_slices(
    work: Slices[T],
    time: TimeSource,
    report: Callable[[float], object] = lambda _: None,
    pause: Callable[[], Awaitable[object]] = lambda: asyncio.sleep(0.001),
) -> T:
    """Do work to its result, reporting progress and letting the page draw after each slice."""
    while True:
        deadline = time.steady() + _SLICE_MS
        try:
            progress = next(work)
            while time.steady() < deadline:
                progress = next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        report(progress)
        await pause()
