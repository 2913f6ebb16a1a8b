"""The part of a screen that shows how far some long work on the history has got."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from ui.browser.kit.screen import Screen
from ui.kit.markup import Content, h
from ui.kit.signal import Signal

# The bar waits this long, so that short work does not make it flash.
_SHOWN_AFTER_SECONDS = 0.4


class ReadingReport:
    def __init__(self, screen: Screen, progressed: Signal[[float | None]]) -> None:
        self._screen = screen
        self._progressed = progressed
        self._id = f"reading-{id(self)}"
        self._followed = 0
        self._shown = False
        self._share: float | None = None

    def part(self) -> Content:
        return h("div.saved", self._content(), id=self._id)

    @contextmanager
    def following(self) -> Iterator[None]:
        """Show the progress of the work inside this block, except while it waits for a server."""
        loop = asyncio.get_event_loop()
        shown_from = loop.time() + _SHOWN_AFTER_SECONDS

        def progressed(share: float | None) -> None:
            if loop.time() >= shown_from:
                self._show(share)

        stop = self._progressed.connect(progressed)
        self._followed += 1
        try:
            yield
        finally:
            stop()
            self._followed -= 1
            if self._shown and not self._followed:
                self._shown, self._share = False, None
                self._screen.region.update(self._id)

    def _show(self, share: float | None) -> None:
        # Work of unknown length leaves the bar where it is.
        share = self._share if share is None else round(share, 2)
        if not self._shown or share != self._share:
            self._shown, self._share = True, share
            self._screen.region.update(self._id, self._content())

    def _content(self) -> Content:
        note = h("span.note", self._screen.t("history.reading"))
        return self._shown and h("label.stack.tight", note, h("progress", value=self._share))
