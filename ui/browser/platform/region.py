"""A part of the page that is drawn from markup, with one listener for each kind of event."""

from collections.abc import Coroutine
from itertools import count
from typing import Any

import js

from ui.browser.platform.dom import Listeners, by_id, document, js_object
from ui.kit.markup import Content, Handler, to_html
from ui.kit.tasks import spawn

_EVENTS = ("click", "change", "input", "submit")
FOCUSABLE = "button, input, select, a[href], summary, [tabindex]"

# Unique across regions, so that one inside another never answers for it.
_handler_names = count()


class Region:
    """Calls `on_click` with nothing, `on_change` and `on_input` with the control's value, and
    `on_submit` with the form's fields. A handler may be a coroutine function.
    """

    def __init__(self, element: Any, listeners: Listeners) -> None:
        self.element = element
        self._handlers: dict[str, dict[str, Handler]] = {}
        for event in _EVENTS:
            listeners.on(element, event, self._dispatch)

    def show(self, *content: Content) -> None:
        self._handlers.clear()
        self._draw(self.element, "", content)

    def update(self, part_id: str, *content: Content) -> None:
        """Redraw one element inside the region, and leave the rest as it is, typing included."""
        if part := by_id(part_id):
            self._draw(part, part_id, content)

    def _draw(self, target: Any, part_id: str, content: Content) -> None:
        handlers = self._handlers[part_id] = {}

        def register(handler: Handler) -> str:
            name = str(next(_handler_names))
            handlers[name] = handler
            return name

        focused = document.activeElement
        place = -1
        if focused != target and target.contains(focused):
            place = js.Array.from_(target.querySelectorAll(FOCUSABLE)).indexOf(focused)
        target.innerHTML = to_html(content, register)
        if place >= 0:
            # Someone on a keyboard stays where they were.
            same = by_id(focused.id) if focused.id else None
            if successor := same or target.querySelectorAll(FOCUSABLE).item(place):
                successor.focus(js_object(preventScroll=True))

    def _dispatch(self, event: Any) -> None:
        attribute = f"data-on-{event.type}"
        if not (source := event.target.closest(f"[{attribute}]")):
            return
        name = source.getAttribute(attribute)
        for handlers in tuple(self._handlers.values()):
            if name in handlers:
                if event.type == "submit":
                    event.preventDefault()
                result = handlers[name](*_arguments(event.type, source))
                if isinstance(result, Coroutine):
                    spawn(result)
                return


def _arguments(event_type: str, source: Any) -> tuple[Any, ...]:
    if event_type == "click":
        return ()
    if event_type == "submit":
        return (js.Object.fromEntries(js.FormData.new(source)).to_py(),)
    if source.type == "file":
        files = list(source.files)
        # Cleared so that choosing the same file again is a change too.
        source.value = ""
        return (files,)
    return (source.checked if source.type == "checkbox" else source.value,)
