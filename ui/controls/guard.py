"""Tells an input that was meant for the board from one that only landed on it.

Every time here is an event's own, so the answer is the same however late the page hears of it.
"""

import math
from typing import NamedTuple

from ui.controls.viewport import Point, Viewport

DOUBLE_PRESS_MS = 500
# How far apart the two halves of a double tap, and of a double click, can be.
FINGER_REACH = 40
MOUSE_REACH = 10


class _Release(NamedTuple):
    point: Point
    time: float


class Guard:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._open_from = -math.inf
        # The last input, if it went to something other than the board.
        self._pointer: _Release | None = None
        self._key: tuple[str, float] | None = None

    def hold_off(self, until: float) -> None:
        """An input that begins before then was aimed at something that is no longer there."""
        self._open_from = max(self._open_from, until)

    def reopen(self) -> None:
        self._open_from = -math.inf

    def pointer_went_elsewhere(self, point: Point, time: float) -> None:
        self._pointer, self._key = _Release(point, time), None

    def key_went_elsewhere(self, key: str, time: float) -> None:
        self._pointer, self._key = None, (key, time)

    def admits_pointer(self, point: Point, time: float, reach: float) -> bool:
        """False too for the second half of a double tap on something that lay over the board."""
        first, self._key = self._pointer, None
        if (
            first
            and time - first.time < DOUBLE_PRESS_MS
            and math.dist(point, first.point) <= reach
            and self._viewport.in_view(first.point)
        ):
            return False
        self._pointer = None
        return time >= self._open_from

    def admits_key(self, key: str, time: float) -> bool:
        first, self._pointer = self._key, None
        if first and first[0] == key and time - first[1] < DOUBLE_PRESS_MS:
            return False
        self._key = None
        return time >= self._open_from
