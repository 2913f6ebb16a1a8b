"""Installs the service worker, and tells of the versions that it brings."""

from typing import Any

import js
from pyodide.ffi import JsException

from ui.browser.platform.dom import Listeners, document
from ui.kit.signal import Signal
from ui.kit.tasks import spawn


class ServiceWorker:
    def __init__(self) -> None:
        self._listeners = Listeners()
        self._registration: Any = None
        self._workers: Any = None
        self._controlled = False
        self.outdated = False
        self.changed: Signal[[]] = Signal()

    @property
    def waiting(self) -> bool:
        return bool(self._registration and self._registration.waiting)

    def activate(self) -> None:
        self._registration.waiting.postMessage("activate")

    def reload(self) -> None:
        js.location.reload()

    async def start(self) -> None:
        try:
            # Missing over plain HTTP, and refused where storage is blocked. The game still runs.
            self._workers = js.navigator.serviceWorker
            self._controlled = bool(self._workers.controller)
            self._listeners.on(self._workers, "controllerchange", self._controller_changed)
            self._registration = await self._workers.register("sw.js")
        except (JsException, AttributeError):
            return
        if self._registration:
            self._listeners.on(self._registration, "updatefound", self._watch_installation)
            self._listeners.on(document, "visibilitychange", lambda _: spawn(self._check()))
            self._listeners.on(js.window, "online", lambda _: spawn(self._check()))
            self._watch_installation()
            self.changed.emit()

    def _watch_installation(self, _: Any = None) -> None:
        if installing := self._registration.installing:
            self._listeners.on(installing, "statechange", lambda _: self.changed.emit())

    def _controller_changed(self, _: Any) -> None:
        # The first worker of all takes over a page that is already of its version.
        self.outdated, self._controlled = self._controlled, True
        self.changed.emit()

    async def _check(self) -> None:
        if not document.hidden:
            try:
                # A first installation that was cut off leaves no registration to update.
                self._registration = await self._workers.register("sw.js")
                await self._registration.update()
            except JsException:
                return
