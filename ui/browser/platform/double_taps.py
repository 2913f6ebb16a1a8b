"""Stops the clicks that `ButtonGuard` turns down, before any button hears of them."""

from typing import Any

import js

from ui.browser.platform.dom import Listeners
from ui.controls.button_guard import ButtonGuard

_LAYERS = "[data-layer], .rows li, .setting, dialog, .card, #scorebar, #toolbar, html"


def guard_buttons() -> None:
    guard = ButtonGuard()

    def pressed(event: Any) -> None:
        point, by_finger = (event.clientX, event.clientY), event.pointerType != "mouse"
        guard.pressed(event.target.closest(_LAYERS), point, event.timeStamp, by_finger=by_finger)

    def check(event: Any) -> None:
        if not guard.admits(event.target.closest(_LAYERS), event.detail):
            event.preventDefault()
            if event.type == "click":
                event.stopPropagation()

    listeners = Listeners()
    listeners.on(js.window, "pointerdown", pressed)
    listeners.on(js.window, "pointerup", lambda event: guard.released(event.timeStamp))
    # A field takes the focus, and a phone raises its keyboard, before there is any click.
    for name in ("mousedown", "click"):
        listeners.on(js.window, name, check, first=True)
