"""Installs the service worker, and tells of the versions that it brings."""

from contextlib import suppress
from typing import Any, Literal

import js
from pyodide.ffi import JsException

from ui.browser.platform.dom import Listeners, document
from ui.kit.signal import Signal
from ui.kit.tasks import spawn

Offline = Literal["ready", "preparing", "failed", "insecure", "unavailable"]

_FORBIDDEN = ("SecurityError", "NotSupportedError")


class ServiceWorker:
    def __init__(self) -> None:
        self._listeners = Listeners()
        self._registration: Any = None
        self._workers: Any = None
        self._controlled = False
        self._refusal: Offline | None = None
        self.outdated = False
        self.changed: Signal[[]] = Signal()

    @property
    def waiting(self) -> bool:
        return bool(self._registration and self._registration.waiting)

    @property
    def offline(self) -> Offline:
        """Whether the game would start offline. A worker is active only once fully installed."""
        if not (registration := self._registration):
            return self._refusal or "preparing"
        if registration.active:
            return "ready"
        return "preparing" if registration.installing or registration.waiting else "failed"

    def check(self) -> None:
        spawn(self._check())

    def activate(self) -> None:
        js.minesweeperShell.outbox.letWorkerGo()
        self._registration.waiting.postMessage("activate")

    def reload(self) -> None:
        js.location.reload()

    async def start(self) -> None:
        try:
            # Missing over plain HTTP, and refused where storage is blocked. The game still runs.
            self._workers = js.navigator.serviceWorker
            self._controlled = bool(self._workers.controller)
        except (JsException, AttributeError):
            self._refusal = "unavailable" if js.isSecureContext else "insecure"
            self.changed.emit()
            return
        self._listeners.on(self._workers, "controllerchange", self._controller_changed)
        self._listeners.on(document, "visibilitychange", lambda _: self.check())
        self._listeners.on(js.window, "online", lambda _: self.check())
        await self._register()

    async def _register(self) -> None:
        try:
            registration = await self._workers.register("sw.js")
        except JsException as error:
            self._refusal = "unavailable" if error.name in _FORBIDDEN else "failed"
        else:
            if not registration:
                self._refusal = "unavailable"
            elif registration != self._registration:
                self._registration = registration
                self._listeners.on(registration, "updatefound", self._watch_installation)
                self._watch_installation()
        self.changed.emit()

    def _watch_installation(self, _: Any = None) -> None:
        if installing := self._registration.installing:
            self._listeners.on(installing, "statechange", lambda _: self.changed.emit())
            self.changed.emit()

    def _controller_changed(self, _: Any) -> None:
        # The first worker ever installed has the same version as the page, so it is no update.
        self.outdated, self._controlled = self._controlled, True
        self.changed.emit()

    async def _check(self) -> None:
        if self._workers and not document.hidden:
            # A first installation that was cut off leaves no registration to update.
            await self._register()
            with suppress(JsException, AttributeError):
                await self._registration.update()
