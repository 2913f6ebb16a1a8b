"""Installs the service worker, and moves to a new version when no game would be disturbed."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException

from ui.browser.platform.dom import Listeners, document
from ui.kit.tasks import spawn


class Updates:
    def __init__(self, between_games: Callable[[], bool]) -> None:
        self._between_games = between_games
        self._listeners = Listeners()
        self._registration: Any = None
        self._workers: Any = None
        self._controlled = False
        self._outdated = False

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
            self.apply_if_idle()

    def apply_if_idle(self) -> None:
        waiting = self._registration and self._registration.waiting
        if (self._outdated or waiting) and self._between_games():
            if self._outdated:
                js.location.reload()
            else:
                waiting.postMessage("activate")

    def _watch_installation(self, _: Any = None) -> None:
        if installing := self._registration.installing:
            self._listeners.on(installing, "statechange", lambda _: self.apply_if_idle())

    def _controller_changed(self, _: Any) -> None:
        # The first worker of all takes over a page that is already of its version.
        self._outdated, self._controlled = self._controlled, True
        self.apply_if_idle()

    async def _check(self) -> None:
        if not document.hidden:
            try:
                # A first installation that was cut off leaves no registration to update.
                self._registration = await self._workers.register("sw.js")
                await self._registration.update()
            except JsException:
                return
