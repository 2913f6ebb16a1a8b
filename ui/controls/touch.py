"""Fingers: tap, hold, pan and pinch. Only a lone finger that stays where it is can make a move."""

import math
from typing import NamedTuple

from engine.grid import Cell
from ui.controls.intents import primary, secondary
from ui.controls.surface import Surface
from ui.controls.viewport import Point

TAP_SLOP = 10


class Press(NamedTuple):
    """A finger that may yet be a tap or a hold."""

    point: Point
    cell: Cell | None
    time: float


class TouchControls:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._fingers: dict[int, Point] = {}
        self._moved_view = False
        self.press: Press | None = None
        # Where a lone finger rests, until it has gone far enough to be a pan.
        self._resting_at: Point | None = None

    @property
    def touching(self) -> bool:
        return bool(self._fingers)

    def down(self, finger: int, point: Point, time: float) -> None:
        alone = not self._fingers
        self._fingers[finger] = point
        self.press = Press(point, self._surface.viewport.cell_at(point), time) if alone else None
        self._resting_at = point if alone else None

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
        (old_centre, old_spread), (centre, spread) = before, self._grip()
        factor = spread / old_spread if old_spread and spread else 1
        self._surface.viewport.carry(old_centre, centre, factor)
        self._moved_view = True
        self._surface.view_moved(settled=False)

    def up(self, finger: int, point: Point, time: float) -> None:
        if self._fingers.pop(finger, None) is None:
            return
        if self.press and math.dist(point, self.press.point) <= TAP_SLOP:
            # A busy page can get the release before its own timer, so the events' times decide.
            self._act(held=time - self.press.time >= self._surface.settings.hold_ms)
        if not self._fingers:
            self.cancel()

    def hold_elapsed(self) -> None:
        """To be called once the hold's length has passed since `down`."""
        self._act(held=True)

    def cancel(self) -> None:
        """The browser took the touch, or the page lost the screen: nothing comes of it."""
        self._fingers.clear()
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

    def _act(self, *, held: bool) -> None:
        press, self.press = self.press, None
        if press is None or press.cell is None:
            return
        flag_mode, game = self._surface.settings.flag_mode, self._surface.game
        intent = secondary(flag_mode) if held else primary(flag_mode)
        # Where there is nothing to mark, a hold is only a slow tap.
        if intent == "mark" and (game is None or game.is_open(*press.cell)):
            intent = "open"
        self._surface.act(intent, press.cell, "touch")
