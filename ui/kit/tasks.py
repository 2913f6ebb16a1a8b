"""Work that goes on while the page stays responsive."""

import asyncio
from collections.abc import Callable, Coroutine, Generator
from typing import Any, TypeVar

from ui.kit.device import TimeSource

T = TypeVar("T")
Step = TypeVar("Step")

_SLICE_MS = 12

# The event loop holds tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    task = asyncio.ensure_future(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


def later(milliseconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
    return asyncio.get_event_loop().call_later(milliseconds / 1000, callback)


async def in_slices(
    steps: Generator[Step, None, T], time: TimeSource, report: Callable[[Step], object]
) -> T:
    """Run a generator to its result, reporting and letting the page draw after each slice."""
    while True:
        deadline = time.steady() + _SLICE_MS
        try:
            step = next(steps)
            while time.steady() < deadline:
                step = next(steps)
        except StopIteration as done:
            result: T = done.value
            return result
        report(step)
        await asyncio.sleep(0.001)
