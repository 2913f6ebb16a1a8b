"""A bar along the top of the page, or of the open screen, while the player waits for something."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any

from ui.browser.platform.device import BrowserPlatform
from ui.browser.platform.dom import by_id, document, painted
from ui.browser.platform.locale import Locale
from ui.kit.foreground_task import ForegroundTask


@contextmanager
def progress_bar(locale: Locale, *, measured: bool = True) -> Iterator[Callable[[float], None]]:
    """It takes no room, so that no board moves. It sweeps until it is told a share from 0 to 1.

    Without `measured` it always sweeps: the solver cannot tell how much work a position has left.
    """
    bar = _add_bar(locale, "working")

    def report(share: float) -> None:
        if measured:
            bar.value = share

    try:
        yield report
    finally:
        bar.remove()


@asynccontextmanager
async def pause_under_bar(locale: Locale) -> AsyncIterator[None]:
    """For work that is not sliced. The page cannot draw during it, so the bar is painted first."""
    bar = _add_bar(locale, "working at-once")
    try:
        await painted()
        yield
    finally:
        bar.remove()


def foreground_task(locale: Locale, *, measured: bool = True) -> ForegroundTask:
    return ForegroundTask(BrowserPlatform(), partial(progress_bar, locale, measured=measured))


def _add_bar(locale: Locale, classes: str) -> Any:
    bar = document.createElement("progress")
    bar.className = classes
    bar.setAttribute("aria-label", locale.t("work.under_way"))
    (document.querySelector("dialog[open]:last-of-type") or by_id("field")).append(bar)
    return bar
