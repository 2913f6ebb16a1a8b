"""Small conveniences over the page, and listeners that can be taken off again."""

import asyncio
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_once_callable, create_proxy, to_js

document: Any = js.document
root: Any = document.documentElement


def by_id(name: str) -> Any:
    return document.getElementById(name)


def js_object(**fields: object) -> Any:
    return to_js(fields, dict_converter=js.Object.fromEntries)


_MAY_CANCEL = js_object(passive=False)


def aria_bool(value: bool) -> str:
    return "true" if value else "false"


def first_event(target: Any, *handler_names: str) -> "asyncio.Future[Any]":
    """The event of whichever handler, such as `onsuccess`, is called. Exactly one must be."""
    future: asyncio.Future[Any] = asyncio.get_event_loop().create_future()

    def resolve(event: Any) -> None:
        if not future.done():
            future.set_result(event)

    handler = create_once_callable(resolve)
    for name in handler_names:
        setattr(target, name, handler)
    return future


class Listener:
    def __init__(self, target: Any, event: str, handler: Callable[[Any], object]) -> None:
        def call(event: Any) -> None:
            # A result would cross into JavaScript as a proxy that nothing destroys.
            handler(event)

        self._target = target
        self._event = event
        self._proxy = create_proxy(call)
        self._listening = False

    def switch(self, listening: bool) -> None:
        if listening and not self._listening:
            self._target.addEventListener(self._event, self._proxy, _MAY_CANCEL)
        elif self._listening and not listening:
            self._target.removeEventListener(self._event, self._proxy)
        self._listening = listening

    def destroy(self) -> None:
        self.switch(False)
        self._proxy.destroy()


class Listeners:
    """Everything that one part of the page listens to. A proxy lives until it is destroyed."""

    def __init__(self) -> None:
        self._undo: list[Callable[[], object]] = []

    def on(self, target: Any, event: str, handler: Callable[[Any], object]) -> None:
        self.switchable(target, event, handler).switch(True)

    def switchable(self, target: Any, event: str, handler: Callable[[Any], object]) -> Listener:
        """A listener that starts switched off."""
        listener = Listener(target, event, handler)
        self.until_closed(listener.destroy)
        return listener

    def on_resize(self, element: Any, handler: Callable[[], None]) -> None:
        proxy = create_proxy(lambda *_: handler())
        observer = js.ResizeObserver.new(proxy)
        observer.observe(element)
        self.until_closed(proxy.destroy)
        self.until_closed(lambda: observer.disconnect())

    def until_closed(self, undo: Callable[[], object]) -> None:
        self._undo.append(undo)

    def close(self) -> None:
        while self._undo:
            self._undo.pop()()
