"""Small conveniences over the page, and listeners that can be taken off again."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import js
from pyodide.ffi import create_once_callable, create_proxy, to_js

from ui.kit.tasks import NEXT_TURN_MS, later

document: Any = js.document
root: Any = document.documentElement


def by_id(name: str) -> Any:
    return document.getElementById(name)


def announce(region_id: str, text: str) -> None:
    """Have a screen reader say this, even if it is what it said last."""
    region = by_id(region_id)
    region.textContent = f"{text}\N{NO-BREAK SPACE}" if region.textContent == text else text


def has_mouse() -> bool:
    """Whether the device's main pointer is something finer than a finger."""
    return not js.matchMedia("(pointer: coarse)").matches


def js_object(**fields: object) -> Any:
    return to_js(fields, dict_converter=js.Object.fromEntries)


def aria_bool(value: bool) -> str:
    return "true" if value else "false"


def first_event(target: Any, *handler_names: str) -> "asyncio.Future[Any]":
    """Wait for one of these handlers, such as `onsuccess`. Exactly one of them must be called."""
    future: asyncio.Future[Any] = asyncio.get_event_loop().create_future()

    def resolve(event: Any) -> None:
        if not future.done():
            future.set_result(event)

    handler = create_once_callable(resolve)
    for name in handler_names:
        setattr(target, name, handler)
    return future


async def painted() -> None:
    """Wait until what is on the page now has reached the screen. A hidden tab draws nothing."""
    # A frame is painted after its callbacks, so only the next one shows that it has been.
    for _ in range(0 if document.hidden else 2):
        frame = asyncio.Event()
        js.requestAnimationFrame(create_once_callable(lambda _, frame=frame: frame.set()))
        await frame.wait()


class Listener:
    def __init__(
        self, target: Any, event: str, handler: Callable[[Any], object], first: bool
    ) -> None:
        def call(event: Any) -> None:
            # A result would cross into JavaScript as a proxy that nothing destroys.
            handler(event)

        self._target = target
        self._event = event
        self._proxy = create_proxy(call)
        self._options = js_object(passive=False, capture=first)
        self._listening = False

    def switch(self, listening: bool) -> None:
        if listening and not self._listening:
            self._target.addEventListener(self._event, self._proxy, self._options)
        elif self._listening and not listening:
            self._target.removeEventListener(self._event, self._proxy, self._options)
        self._listening = listening

    def destroy(self) -> None:
        self.switch(False)
        self._proxy.destroy()


class Frames:
    """Calls back before each frame is drawn, for as long as it is switched on."""

    def __init__(self, handler: Callable[[], object]) -> None:
        self._request: int | None = None

        def call(_: float) -> None:
            self._request = js.requestAnimationFrame(self._proxy)
            handler()

        self._proxy = create_proxy(call)

    def switch(self, running: bool) -> None:
        if running and self._request is None:
            self._request = js.requestAnimationFrame(self._proxy)
        elif self._request is not None and not running:
            js.cancelAnimationFrame(self._request)
            self._request = None

    def destroy(self) -> None:
        self.switch(False)
        self._proxy.destroy()


class SpacedFrames(Frames):
    """For long work. A browser may run two frames in a row, so each is asked for from a timer."""

    def __init__(self, handler: Callable[[], object]) -> None:
        def call() -> None:
            self.switch(False)
            self.switch(True)
            handler()

        super().__init__(call)
        self._timer: asyncio.Handle | None = None

    def switch(self, running: bool) -> None:
        if running and not self._timer:
            self._timer = later(NEXT_TURN_MS, partial(super().switch, True))
        elif self._timer and not running:
            self._timer.cancel()
            self._timer = None
            super().switch(False)


class Listeners:
    """Everything that one part of the page listens to. A proxy lives until it is destroyed."""

    def __init__(self) -> None:
        self._undo: list[Callable[[], object]] = []

    def on(
        self, target: Any, event: str, handler: Callable[[Any], object], *, first: bool = False
    ) -> None:
        """With `first`, it hears the event before anything inside the target does."""
        self.switchable(target, event, handler, first=first).switch(True)

    def on_key(self, target: Any, handler: Callable[[Any], object]) -> None:
        """Hears keys go down, but not a form's autofill, whose keydown names no key."""

        def pressed(event: Any) -> None:
            if getattr(event, "key", ""):
                handler(event)

        self.on(target, "keydown", pressed)

    def switchable(
        self, target: Any, event: str, handler: Callable[[Any], object], *, first: bool = False
    ) -> Listener:
        """A listener that starts switched off."""
        listener = Listener(target, event, handler, first)
        self.until_closed(listener.destroy)
        return listener

    def frames(self, handler: Callable[[], object], *, spaced: bool = False) -> Frames:
        """It starts switched off."""
        frames = SpacedFrames(handler) if spaced else Frames(handler)
        self.until_closed(frames.destroy)
        return frames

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
