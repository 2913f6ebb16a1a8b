"""Gives each open screen an entry in the browser's history, so that Back closes the top one."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

from ui.kit.signal import Signal
from ui.kit.tasks import later

# A browser says nothing if it cannot go back, as when it has dropped the older entries.
_TRAVEL_MS = 1000


class Entries(Protocol):
    """The tab's history. The game's own entry has depth 0, and each screen's is one deeper."""

    @property
    def depth(self) -> int: ...

    @property
    def screen(self) -> str | None:
        """The screen that the present entry's address names."""

    def rewrite(self, depth: int, screen: str | None) -> None: ...

    def add(self, depth: int, screen: str | None) -> None: ...

    def go_back(self, steps: int) -> None:
        """It takes a while, and `ScreenHistory.travelled` is called on arrival."""


class Screens(Protocol):
    @property
    def addresses(self) -> Sequence[str | None]:
        """Of the open screens, from the lowest. None for a screen that has no address."""

    def close_above(self, count: int) -> None: ...


class ScreenHistory:
    def __init__(self, entries: Entries, screens: Screens, reopen: Callable[[str], object]) -> None:
        self._entries = entries
        self._screens = screens
        self._reopen = reopen
        self._aligning = False
        self._travel: asyncio.Handle | None = None
        self.rested: Signal[[]] = Signal()

    @property
    def busy(self) -> bool:
        """Whether a step back in the history is under way or due, which would cancel a reload."""
        return self._aligning or self._travel is not None

    def changed(self) -> None:
        """To be called when a screen opens or closes, and when the game's address changes."""
        if self._travel is None:
            # At once, so that a reload cannot bring back a screen that has just closed.
            self._rewrite(self._entries.depth)
        if not self._aligning:
            self._aligning = True
            # Not at once: the click that closes one screen often opens the next.
            later(0, self._align)

    def travelled(self) -> None:
        """The page has arrived at an entry: by loading, by Back or Forward, or as asked here."""
        entries, open_count = self._entries, len(self._screens.addresses)
        if self._travel:
            self._travel.cancel()
            self._travel = None
        elif entries.depth < open_count:
            self._screens.close_above(entries.depth)
        elif (screen := entries.screen) and screen not in self._screens.addresses:
            self._reopen(screen)
        self.changed()

    def _align(self) -> None:
        self._aligning = False
        if self._travel:
            return
        depth, wanted = self._entries.depth, len(self._screens.addresses)
        if depth > wanted:
            self._travel = later(_TRAVEL_MS, self._give_up_travel)
            self._entries.go_back(depth - wanted)
            return
        for deeper in range(depth + 1, wanted + 1):
            self._entries.add(deeper, self._address_at(deeper))
        self.rested.emit()

    def _give_up_travel(self) -> None:
        self._travel = None
        self._rewrite(len(self._screens.addresses))
        self.rested.emit()

    def _rewrite(self, depth: int) -> None:
        self._entries.rewrite(depth, self._address_at(depth))

    def _address_at(self, depth: int) -> str | None:
        return next(filter(None, reversed(self._screens.addresses[:depth])), None)
