"""Makes Python's event loop take turns with the browser's timers."""

from collections import deque
from collections.abc import Callable

import js
from pyodide import webloop
from pyodide.ffi import create_once_callable, create_proxy

from ui.kit.tasks import NEXT_TURN_MS

# Shorter waits are messages, since a hidden tab runs its timers at most once a second.
_LONGEST_WITHOUT_A_TIMER_MS = NEXT_TURN_MS - 1


def run_one_callback_a_task() -> None:
    """Replace the way in which Pyodide schedules `call_soon` and short sleeps.

    Pyodide posts a message for each callback, but runs all the waiting callbacks on the first
    message. With two tasks at work the spare messages pile up, each of them runs a further slice,
    and a timer has to wait behind them all.
    """
    waiting: deque[Callable[[], object]] = deque()
    channel = js.MessageChannel.new()
    post = channel.port2.postMessage

    def run_next(_: object) -> None:
        waiting.popleft()()

    def schedule(callback: Callable[[], object], milliseconds: float) -> None:
        if milliseconds > _LONGEST_WITHOUT_A_TIMER_MS:
            js.setTimeout(create_once_callable(callback), milliseconds)
        else:
            waiting.append(callback)
            post(0)

    channel.port1.onmessage = create_proxy(run_next)
    # Pyodide's wrapper would send each callback through its own queue once more, so that it could
    # block. Nothing here blocks.
    webloop.create_once_callable = lambda callback, **_: callback
    webloop.scheduleCallback = schedule
