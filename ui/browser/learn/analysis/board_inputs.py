"""Passes the analysis board's taps, drags and typing on to its workbench."""

from typing import Any

import js

from engine.grid import Cell
from ui.browser.board.board_screen import BoardScreen
from ui.browser.platform.dom import document
from ui.controls.intents import InputDevice, Intent
from ui.controls.viewport import Point
from ui.learn.analysis.strokes import Strokes
from ui.learn.analysis.typist import Typist
from ui.learn.analysis.workbench import Workbench


def listen_to_board(screen: BoardScreen, bench: Workbench) -> None:
    stage = screen.stage

    def act(intent: Intent, cell: Cell, device: InputDevice) -> None:
        stage.view.move_cursor(cell)
        bench.act(intent, cell, device, screen.settings.flag_mode)

    stage.acted.connect(act)
    _listen_to_drags(screen, bench)
    _listen_to_keys(screen, bench)


def _listen_to_drags(screen: BoardScreen, bench: Workbench) -> None:
    stage, listeners = screen.stage, screen.stage_listeners
    strokes = Strokes(bench.editor, stage.viewport, lambda: bench.face, stage.inputs.cancel)

    def point_of(event: Any) -> Point:
        box = stage.element.getBoundingClientRect()
        return event.clientX - box.left, event.clientY - box.top

    def down(event: Any) -> None:
        if bench.is_editing and event.button == 0 and not event.ctrlKey:
            strokes.down(event.pointerId, point_of(event), alone=event.isPrimary)
            movement.switch(strokes.is_down)

    def move(event: Any) -> None:
        if event.buttons:
            strokes.move(event.pointerId, point_of(event))
        else:
            up(event)

    def up(event: Any) -> None:
        strokes.up(event.pointerId)
        movement.switch(strokes.is_down)

    # It hears a drag before the board's own controls, which would pan.
    movement = listeners.switchable(js.window, "pointermove", move, first=True)
    listeners.on(stage.element, "pointerdown", down)
    for ending in ("pointerup", "pointercancel"):
        listeners.on(js.window, ending, up)


def _listen_to_keys(screen: BoardScreen, bench: Workbench) -> None:
    stage = screen.stage
    typist = Typist(bench.editor, stage.viewport)

    def type_key(key: str) -> bool:
        if cell := typist.press(key, stage.cursor):
            stage.inputs.router.aim = "cursor"
            stage.focus(cell)
            stage.reveal(cell)
        return cell is not None

    def key_down(event: Any) -> None:
        if event.altKey or not screen.dialogs.is_on_top(screen):
            return
        key = event.key.lower()
        if event.ctrlKey or event.metaKey:
            is_taken = bench.press_with_control(key, shift=event.shiftKey)
        elif not bench.is_editing:
            is_taken = bench.press_on_answer(key)
        elif key == "enter" and not stage.element.contains(event.target):
            is_taken = False
        else:
            is_taken = type_key(key)
        if is_taken:
            event.preventDefault()

    # On the page, as a button that is redrawn can leave the focus outside the screen.
    screen.stage_listeners.on_key(document, key_down)
