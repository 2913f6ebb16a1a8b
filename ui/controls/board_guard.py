"""Tells an input that was meant for the board from one that only landed on it.

Every time here is an event's own, so the answer is the same however late the page hears of it.
"""

import math
from typing import NamedTuple

from engine.grid import Cell
from ui.controls.viewport import Point, Viewport

DOUBLE_PRESS_MS = 500
# Taps this close together count as one run. A run's length is limited, since someone whose tap did
# nothing will tap again.
_RUN_GAP_MS = 350
LONGEST_RUN_MS = 1200
# How far apart the two halves of a double tap, and of a double click, can be.
FINGER_REACH = 40
MOUSE_REACH = 10


class _Release(NamedTuple):
    point: Point
    time: float


class _Keystroke(NamedTuple):
    name: str
    time: float
    # The cell that it was aimed at, if any.
    cell: Cell | None


class BoardGuard:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._open_from = -math.inf
        # The last input, if it went to something other than the board.
        self._pointer: _Release | None = None
        self._run_ends = -math.inf
        self._key: _Keystroke | None = None

    def hold_off(self, until: float) -> None:
        """Ignore input that begins before this time, as it was aimed at something that has gone."""
        self._open_from = max(self._open_from, until)

    def reopen(self) -> None:
        self._open_from = -math.inf

    def pointer_went_elsewhere(self, point: Point, time: float) -> None:
        self._pointer, self._key = _Release(point, time), None
        self._run_ends = time + DOUBLE_PRESS_MS

    def key_went_elsewhere(self, name: str, time: float, cell: Cell | None = None) -> None:
        self._pointer, self._key = None, _Keystroke(name, time, cell)

    def admits_pointer(self, point: Point, time: float, reach: float) -> bool:
        """False too for the second half of a double tap on something that lay over the board."""
        first, self._key = self._pointer, None
        if (
            first
            and time < min(self._run_ends, first.time + LONGEST_RUN_MS)
            and math.dist(point, first.point) <= reach
            and self._viewport.in_view(first.point)
        ):
            self._run_ends = max(self._run_ends, time + _RUN_GAP_MS)
            return False
        self._pointer = None
        return time >= self._open_from

    def forget(self) -> None:
        """Some other key came between, so the next input is no repeat of the last."""
        self._pointer = self._key = None

    def admits_key(self, name: str, time: float, cell: Cell | None) -> bool:
        first, self._pointer = self._key, None
        same = first is not None and first.name == name and first.cell in (None, cell)
        if first and same and time - first.time < DOUBLE_PRESS_MS:
            return False
        self._key = None
        return time >= self._open_from
