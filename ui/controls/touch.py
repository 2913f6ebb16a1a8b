"""Fingers: tap, hold, pan and pinch. Only a lone finger that stays where it is can make a move."""

import math
from typing import NamedTuple

from engine.grid import Cell
from ui.controls.intents import primary, secondary
from ui.controls.surface import Act, Surface
from ui.controls.viewport import Point

TAP_SLOP = 10
# After a longer gap between frames, what the finger did meanwhile may still be on its way.
_STALL_MS = 100
_CATCH_UP_MS = 150


class Press(NamedTuple):
    """A finger that may yet be a tap or a hold."""

    point: Point
    cell: Cell | None
    time: float


class TouchControls:
    def __init__(self, surface: Surface, act: Act) -> None:
        self._surface = surface
        self._act = act
        self._fingers: dict[int, Point] = {}
        self._holds_board = self._moved_view = False
        self._last_frame = self._attentive_since = 0.0
        self.press: Press | None = None
        # Where a lone finger rests, until it has gone far enough to be a pan.
        self._resting_at: Point | None = None

    @property
    def touching(self) -> bool:
        return bool(self._fingers)

    def down(
        self, finger: int, point: Point, time: float, *, on_board: bool, may_act: bool
    ) -> None:
        """A finger anywhere on the page. One that is off the board can still be half of a pinch."""
        alone = not self._fingers
        self._fingers[finger] = point
        self._holds_board |= on_board
        cell = self._surface.viewport.cell_at(point)
        self.press = Press(point, cell, time) if alone and on_board and may_act else None
        self._resting_at = point if alone else None
        self._last_frame = self._attentive_since = time

    def move(self, finger: int, point: Point) -> None:
        if finger not in self._fingers:
            return
        before = self._grip()
        self._fingers[finger] = point
        if self._resting_at:
            if math.dist(point, self._resting_at) <= TAP_SLOP:
                return
            # Starting from where the finger went down, the board catches up with it.
            before = self._resting_at, 0
            self.press = self._resting_at = None
        if not self._holds_board:
            return
        (old_centre, old_spread), (centre, spread) = before, self._grip()
        factor = spread / old_spread if old_spread and spread else 1
        self._surface.viewport.carry(old_centre, centre, factor)
        self._moved_view = True
        self._surface.view_moved(settled=False)

    def up(self, finger: int, point: Point, time: float) -> None:
        if self._fingers.pop(finger, None) is None:
            return
        if self.press and math.dist(point, self.press.point) <= TAP_SLOP:
            self._end_press(held=time - self.press.time >= self._surface.settings.hold_ms)
        if not self._fingers:
            self.cancel()

    def frame(self, now: float) -> None:
        """To be called on each frame of a press. A browser reports movement just before a frame."""
        if now - self._last_frame > _STALL_MS:
            self._attentive_since = now
        self._last_frame = now
        caught_up = now - self._attentive_since >= _CATCH_UP_MS
        if self.press and caught_up and now - self.press.time >= self._surface.settings.hold_ms:
            self._end_press(held=True)

    def spoil(self) -> None:
        """The finger that is down can still pan, but makes no move."""
        self.press = None

    def cancel(self) -> None:
        """The browser took the touch, or the page lost the screen: nothing comes of it."""
        self._fingers.clear()
        self._holds_board = False
        self.press = self._resting_at = None
        if self._moved_view:
            self._moved_view = False
            self._surface.viewport.settle()
            self._surface.view_moved(settled=True)

    def _grip(self) -> tuple[Point, float]:
        """The middle of the first two fingers, and the distance between them."""
        points = list(self._fingers.values())[:2]
        (x1, y1), (x2, y2) = points[0], points[-1]
        return ((x1 + x2) / 2, (y1 + y2) / 2), math.dist(points[0], points[-1])

    def _end_press(self, *, held: bool) -> None:
        press, self.press = self.press, None
        if press is None or press.cell is None:
            return
        flag_mode, position = self._surface.settings.flag_mode, self._surface.position
        intent = secondary(flag_mode) if held else primary(flag_mode)
        if held and position and position.is_open(*press.cell):
            intent = "chord"
        elif held and position is None:
            # There is nothing to mark yet, so a hold is only a slow tap.
            intent = "open"
        self._act(intent, press.cell, "touch")
