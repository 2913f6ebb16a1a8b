"""Keeps a press that was meant for something else from a button that has appeared under it.

A layer is a part of the page that comes and goes as a whole: a screen, a row of a list, a
switch, a card, a bar, a board, or a button that takes another's place on a card.
"""

import math
from typing import NamedTuple

from ui.controls.viewport import Point

# Tighter than for the board: a practised thumb goes from one screen to the next very quickly.
_DOUBLE_TAP_MS = 350
_DOUBLE_TAP_REACH = 24


class _Press(NamedTuple):
    layer: object
    point: Point


class ButtonGuard:
    def __init__(self) -> None:
        self._press: _Press | None = None
        self._released_at = -math.inf
        # The press that began the present run of taps or clicks.
        self._first: _Press | None = None
        self._by_finger = self._tapped_again = False

    def pressed(self, layer: object, point: Point, time: float, *, by_finger: bool) -> None:
        first = self._first
        near = first is not None and math.dist(point, first.point) <= _DOUBLE_TAP_REACH
        if not near:
            # A tap on a board makes no click, but it ends the run all the same.
            self._first = None
        self._press, self._by_finger = _Press(layer, point), by_finger
        self._tapped_again = near and time - self._released_at < _DOUBLE_TAP_MS

    def released(self, time: float) -> None:
        self._released_at = time

    def admits(self, layer: object, count: int) -> bool:
        """Whether the last press may act on this layer. `count` is the browser's, of clicks."""
        if self._press is None or count == 0:
            # It came from a key or a screen reader.
            return True
        if not (self._tapped_again if self._by_finger else count > 1):
            self._first = self._press
        return layer == self._press.layer and (self._first is None or layer == self._first.layer)
