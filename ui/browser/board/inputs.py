"""Feeds a stage's events to the controls, and shows what they are about to do."""

import asyncio
from typing import Any, Protocol

import js

from engine.grid import Cell
from engine.mouse import Button
from ui.browser.board.board_view import BoardView
from ui.browser.platform.dom import Listeners, document
from ui.controls import keyboard
from ui.controls.intents import primary
from ui.controls.mouse import MouseControls
from ui.controls.surface import Surface
from ui.controls.touch import TouchControls
from ui.controls.viewport import Point
from ui.kit.signal import Signal
from ui.kit.tasks import later

_BUTTONS: dict[int, Button] = {0: "left", 1: "middle", 2: "right"}
# By a wheel event's deltaMode: pixels, lines or pages.
_WHEEL_UNITS = (1, 32, 400)
_CIRCLE = '<circle cx="48" cy="48" r="42" pathLength="1"/>'
_RING = f'<svg viewBox="0 0 96 96" aria-hidden="true">{_CIRCLE * 2}</svg>'


class Target(Surface, Protocol):
    """What the inputs need of a stage."""

    element: Any
    view: BoardView
    covered: bool
    uncover: Signal[[]]

    def zoom_by(self, steps: int) -> None: ...

    def fit(self) -> None: ...

    def reveal(self, cell: Cell) -> None: ...


class Inputs:
    def __init__(self, stage: Target, listeners: Listeners) -> None:
        self._stage = stage
        self._mouse = MouseControls(stage)
        self._touch = TouchControls(stage)
        self._origin: Point = (0, 0)
        self._hold_timer: asyncio.TimerHandle | None = None
        self._ring: Any = None
        # Off in a replay, where the same keys work the playback.
        self.plays_by_key = True
        self._uncovering = False
        self._pressed_since_click = False
        # Most mouse movement is with no button down, and need not reach Python at all.
        self._movement = listeners.switchable(js.window, "pointermove", self._pointer_move)

        element = stage.element
        listeners.on(element, "pointerdown", self._pointer_down)
        listeners.on(element, "pointerup", self._pointer_up)
        listeners.on(element, "pointercancel", lambda _: self.cancel())
        # A second mouse button fires no pointer event, so the mouse has its own.
        listeners.on(element, "mousedown", self._mouse_down)
        listeners.on(js.window, "mouseup", self._mouse_up)
        listeners.on(element, "wheel", self._wheel)
        listeners.on(element, "click", self._click)
        listeners.on(element, "focusin", self._focus)
        listeners.on(element, "keydown", self.key_down)
        # No menu, magnifier or page zoom; and no click on whatever a move puts under the finger.
        for event in ("contextmenu", "touchstart", "touchend", "gesturestart", "dragstart"):
            listeners.on(element, event, _prevent)
        listeners.on(js.window, "blur", lambda _: self.cancel())
        listeners.on(document, "visibilitychange", lambda _: self.cancel())
        listeners.until_closed(self.cancel)

    def cancel(self) -> None:
        """Drop every press and gesture under way, so that no move comes of it."""
        self._uncovering = False
        self._mouse.cancel()
        self._touch.cancel()
        self._show_presses()

    def key_down(self, event: Any) -> None:
        stage, key = self._stage, event.key.lower()
        control = event.ctrlKey or event.metaKey
        if event.altKey:
            return
        playable = self.plays_by_key
        if playable and (cell := keyboard.step(stage.viewport, stage.view.cursor, key, control)):
            # The first arrow only brings the cursor to the board.
            if stage.element.contains(event.target):
                stage.view.move_cursor(cell)
            stage.view.focus_cursor()
            stage.reveal(stage.view.cursor)
        elif control:
            return
        elif playable and key in keyboard.INTENTS and stage.element.contains(event.target):
            if not event.repeat:
                stage.act(keyboard.INTENTS[key], stage.view.cursor, "keyboard")
        elif key in keyboard.ZOOM_STEPS:
            stage.zoom_by(keyboard.ZOOM_STEPS[key])
        elif key == keyboard.FIT_KEY:
            stage.fit()
        else:
            return
        event.preventDefault()

    def _measure(self) -> None:
        rect = self._stage.element.getBoundingClientRect()
        self._origin = rect.left, rect.top

    def _point(self, event: Any) -> Point:
        return event.clientX - self._origin[0], event.clientY - self._origin[1]

    def _pointer_down(self, event: Any) -> None:
        self._pressed_since_click = True
        if self._stage.covered:
            self._uncovering = True
        elif event.pointerType != "mouse":
            # This stops the mouse events that a browser imitates a touch with.
            event.preventDefault()
            if event.isPrimary:
                # Whatever is still down from before has lost its release.
                self._touch.cancel()
            self._measure()
            self._touch.down(event.pointerId, self._point(event), event.timeStamp)
            self._show_presses()

    def _pointer_move(self, event: Any) -> None:
        if event.pointerType != "mouse":
            self._touch.move(event.pointerId, self._point(event))
        elif event.buttons:
            self._mouse.move(self._point(event))
        elif event.button < 0:
            # The release happened somewhere that the page could not see.
            self._mouse.cancel()
        self._show_presses()

    def _pointer_up(self, event: Any) -> None:
        if self._uncovering:
            self._stage.uncover.emit()
        elif event.pointerType != "mouse":
            self._touch.up(event.pointerId, self._point(event), event.timeStamp)
            self._show_presses()

    def _mouse_down(self, event: Any) -> None:
        button = _BUTTONS.get(event.button)
        if button == "middle":
            event.preventDefault()
        if button and not self._stage.covered:
            self._pressed_since_click = True
            self._measure()
            self._mouse.press(button, self._point(event))
            self._show_presses()

    def _mouse_up(self, event: Any) -> None:
        if self._mouse.held and (button := _BUTTONS.get(event.button)):
            self._mouse.release(button, self._point(event))
            self._show_presses()

    def _wheel(self, event: Any) -> None:
        event.preventDefault()
        self._measure()
        unit = _WHEEL_UNITS[event.deltaMode]
        delta = event.deltaX * unit, event.deltaY * unit
        self._mouse.wheel(self._point(event), delta, event.ctrlKey, event.timeStamp)

    def _click(self, event: Any) -> None:
        """A screen reader or a voice command may click a cell without pressing it."""
        pressed, self._pressed_since_click = self._pressed_since_click, False
        if not pressed and event.detail == 0 and (cell := _cell_of(event.target)):
            self._stage.act(primary(self._stage.settings.flag_mode), cell, "keyboard")

    def _focus(self, event: Any) -> None:
        if cell := _cell_of(event.target):
            self._stage.view.move_cursor(cell)

    def _show_presses(self) -> None:
        self._stage.view.press(self._mouse.pressed_cells())
        self._movement.switch(self._mouse.held or self._touch.touching)

        press = self._touch.press
        if press and press.cell and self._hold_timer is None:
            self._hold_timer = later(self._stage.settings.hold_ms, self._hold_elapsed)
            self._draw_ring(press.point)
        elif not press and self._hold_timer:
            self._hold_timer.cancel()
            self._hold_timer = None
            self._ring.remove()

    def _hold_elapsed(self) -> None:
        self._touch.hold_elapsed()
        self._show_presses()

    def _draw_ring(self, point: Point) -> None:
        ring = self._ring = document.createElement("div")
        ring.className = "hold-ring"
        ring.innerHTML = _RING
        ring.style.left = f"{point[0] + self._origin[0]}px"
        ring.style.top = f"{point[1] + self._origin[1]}px"
        ring.style.setProperty("--hold", f"{self._stage.settings.hold_ms}ms")
        # Beside the stage, which would clip it at the board's edge.
        self._stage.element.after(ring)


def _prevent(event: Any) -> None:
    if event.cancelable:
        event.preventDefault()


def _cell_of(element: Any) -> Cell | None:
    x, y = element.getAttribute("data-x"), element.getAttribute("data-y")
    return (int(x), int(y)) if x else None
