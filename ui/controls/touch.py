"""Fingers: tap, hold, pan and pinch.

A short touch that stays where it is, is a tap, whatever other fingers rest on the page. Taps take
effect in the order in which they began. Only a lone finger can hold.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from engine.grid import Cell
from ui.controls.intents import primary, secondary
from ui.controls.surface import Act, Surface
from ui.controls.viewport import Point

TAP_SLOP = 10
# A button has no hold, so a slow tap on it counts however quick the player's holds are.
SLOW_BUTTON_TAP_MS = 500
# After a longer gap between frames, what the finger did meanwhile may still be on its way.
_STALL_MS = 100
_CATCH_UP_MS = 150

ClickButton = Callable[[], object]


@dataclass(eq=False)
class Press:
    """A touch on a cell or a button that may yet be a tap or a hold, or a tap that is waiting."""

    finger: int
    point: Point
    target: Cell | ClickButton
    # From this time on it is too long for a tap.
    due: float
    lifted: bool = False


@dataclass
class _Finger:
    point: Point
    # Where it was when the latest finger came down. A resting finger creeps, a little at a time.
    anchor: Point
    on_board: bool


class TouchControls:
    def __init__(self, surface: Surface, act: Act) -> None:
        self._surface = surface
        self._act = act
        self._fingers: dict[int, _Finger] = {}
        self._presses: list[Press] = []
        self._sliding = self._moved_view = False
        self._last_frame = self._attentive_since = 0.0
        # Whether the present or the last touches overlapped. A browser makes no click of those.
        self.overlapped = False

    @property
    def touching(self) -> bool:
        return bool(self._fingers)

    @property
    def undecided(self) -> bool:
        """Whether a finger may yet tap or hold."""
        return bool(self._presses)

    @property
    def holding(self) -> Press | None:
        """The press that will be a hold if nothing changes."""
        lone = self._presses[0] if self._presses and len(self._fingers) == 1 else None
        return lone if lone and not callable(lone.target) else None

    def down(
        self,
        finger: int,
        point: Point,
        time: float,
        *,
        on_board: bool,
        may_act: bool,
        button: ClickButton | None = None,
    ) -> None:
        """A finger anywhere on the page. One that is off the board can still be half of a pinch."""
        self._drop(lambda press: time >= press.due)
        if not self._presses:
            self._last_frame = self._attentive_since = time
        self.overlapped, self._sliding = self.touching, False
        for other in self._fingers.values():
            other.anchor = other.point
        self._fingers[finger] = _Finger(point, point, on_board)
        hold_ms = self._surface.settings.hold_ms
        if button:
            due = time + max(hold_ms, SLOW_BUTTON_TAP_MS)
            self._presses.append(Press(finger, point, button, due))
        elif on_board and may_act and (cell := self._surface.viewport.cell_at(point)):
            self._presses.append(Press(finger, point, cell, time + hold_ms))

    def move(self, finger: int, point: Point) -> None:
        if not (moved := self._fingers.get(finger)):
            return
        moved.point = point
        if not self._sliding:
            press = self._press_of(finger)
            if math.dist(point, press.point if press else moved.anchor) <= TAP_SLOP:
                return
            self._sliding = True
            self._drop(lambda _: True)
        self._carry_board()

    def up(self, finger: int, point: Point, time: float) -> None:
        press = self._press_of(finger)
        if press and math.dist(point, press.point) <= TAP_SLOP:
            if time < press.due:
                press.lifted = True
            elif press is self.holding:
                self._hold(press)
        if finger in self._fingers:
            self._drop(lambda other: time >= other.due)
            self.lose(finger)

    def lose(self, finger: int) -> None:
        """The finger has gone, or the browser has taken it. Nothing more comes of it."""
        self._fingers.pop(finger, None)
        self._drop(lambda press: press.finger == finger)
        if not self._holds_board:
            self._settle()

    def frame(self, now: float) -> None:
        """To be called on each frame while `undecided`. Movement is reported just before one."""
        if now - self._last_frame > _STALL_MS:
            self._attentive_since = now
        self._last_frame = now
        if now - self._attentive_since >= _CATCH_UP_MS:
            if (press := self.holding) and now >= press.due:
                self._hold(press)
            self._drop(lambda press: now >= press.due)

    def spoil(self) -> None:
        """The fingers that are down can still pan, but make no move."""
        self._presses.clear()

    def cancel(self) -> None:
        """The fingers that are down only rest from now on."""
        self.spoil()
        for finger in self._fingers.values():
            finger.on_board = False
        self._settle()

    def forget(self) -> None:
        """Any finger that is recorded as down has lifted without the page being told."""
        self.cancel()
        self._fingers.clear()

    @property
    def _holds_board(self) -> bool:
        return any(finger.on_board for finger in self._fingers.values())

    def _press_of(self, finger: int) -> Press | None:
        return next((p for p in self._presses if p.finger == finger and not p.lifted), None)

    def _drop(self, is_no_tap: Callable[[Press], bool]) -> None:
        """Give up some of the presses that are still down, and play the taps whose turn it is."""
        self._presses = [press for press in self._presses if press.lifted or not is_no_tap(press)]
        # A tap can end the game or open a screen, which spoils those behind it.
        while self._presses and self._presses[0].lifted:
            target = self._presses.pop(0).target
            if not callable(target):
                self._act(primary(self._surface.settings.flag_mode), target, "touch")
            elif self.overlapped:
                target()

    def _hold(self, press: Press) -> None:
        self._presses.remove(press)
        assert not callable(press.target)
        position, intent = self._surface.position, secondary(self._surface.settings.flag_mode)
        if position is None:
            # There is nothing to mark yet, so a hold is only a slow tap.
            intent = "open"
        elif position.is_open(*press.target):
            intent = "chord"
        self._act(intent, press.target, "touch")

    def _carry_board(self) -> None:
        """Bring the board from the fingers' anchors to where they are now."""
        if self._holds_board:
            # Of three fingers, the one that came first or is off the board is only resting.
            grip = sorted(self._fingers.values(), key=lambda finger: finger.on_board)[-2:]
            old_centre, old_spread = _centre_and_spread(grip[0].anchor, grip[-1].anchor)
            centre, spread = _centre_and_spread(grip[0].point, grip[-1].point)
            factor = spread / old_spread if old_spread and spread else 1
            self._surface.viewport.carry(old_centre, centre, factor)
            self._moved_view = True
            self._surface.view_moved(settled=False)
        for finger in self._fingers.values():
            finger.anchor = finger.point

    def _settle(self) -> None:
        if self._moved_view:
            self._moved_view = False
            self._surface.viewport.settle()
            self._surface.view_moved(settled=True)


def _centre_and_spread(one: Point, other: Point) -> tuple[Point, float]:
    return ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2), math.dist(one, other)
