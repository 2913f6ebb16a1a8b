"""Passes on what happens to the page as a whole: hiding, closing, other tabs and the network."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from ui.browser.platform.dom import Listeners, document
from ui.browser.platform.locale import Locale
from ui.game.session import Session
from ui.kit.tasks import spawn
from ui.online.connection import Connection
from ui.online.key_slot import KEY, PROFILE
from ui.settings import NAMES, PREFIX, Settings
from ui.storage.players import Players


def follow_visibility(session: Session, players: Players) -> None:
    def leaving(_: Any) -> None:
        session.save()
        players.retry()

    def visibility_changed(_: Any) -> None:
        hidden = document.hidden or document.visibilityState == "hidden"
        (session.hidden if hidden else session.shown)()
        players.retry()

    listeners = Listeners()
    listeners.on(document, "visibilitychange", visibility_changed)
    listeners.on(js.window, "pagehide", leaving)
    if document.hidden:
        session.hidden()


def follow_settings(settings: Settings, locale: Locale) -> None:
    def stored_elsewhere(event: Any) -> None:
        name = str(event.key).removeprefix(PREFIX)
        if name in NAMES:
            settings.reload(name)

    listeners = Listeners()
    listeners.on(js.window, "storage", stored_elsewhere)
    listeners.on(js.window, "languagechange", lambda _: locale.refresh())
    settings.changed.connect(lambda _: locale.refresh())


def follow_network(connection: Connection) -> None:
    def visibility_changed(_: Any) -> None:
        connection.set_visible(not document.hidden)
        if document.hidden:
            # A phone may soon freeze the page, with a game that has only just ended.
            connection.sync.now()
        else:
            connection.try_now()

    def stored_elsewhere(event: Any) -> None:
        if not event.key or event.key.startswith((KEY, PROFILE)):
            connection.account.reload()

    connection.set_visible(not document.hidden)
    listeners = Listeners()
    news = js.BroadcastChannel.new(js.minesweeperShell.outbox.name)
    listeners.on(news, "message", lambda _: connection.outbox.refresh())
    listeners.on(js.window, "online", lambda _: connection.try_now())
    listeners.on(document, "visibilitychange", visibility_changed)
    listeners.on(js.window, "storage", stored_elsewhere)


def accept_files(open_files: Callable[[list[Any]], object]) -> None:
    """Those that are dropped on the page, and those that the system opens the app with."""

    async def launched(handles: list[Any]) -> None:
        if handles:
            open_files([await handle.getFile() for handle in handles])

    def consume(launch: Any) -> None:
        spawn(launched(list(launch.files)))

    def drag_over(event: Any) -> None:
        if event.dataTransfer.types.includes("Files"):
            event.preventDefault()

    def drop(event: Any) -> None:
        items = [item for item in event.dataTransfer.items if item.kind == "file"]
        if items:
            event.preventDefault()
            open_files([*map(_folder_or_file, items)])

    listeners = Listeners()
    listeners.on(document, "dragover", drag_over)
    listeners.on(document, "drop", drop)
    if hasattr(js, "launchQueue"):
        js.launchQueue.setConsumer(create_proxy(consume))


def _folder_or_file(item: Any) -> Any:
    entry = item.webkitGetAsEntry()
    return entry if entry and entry.isDirectory else item.getAsFile()


async def ask_to_keep_storage() -> bool:
    """An installed app's storage is kept, whatever the browser answers."""
    is_kept = False
    with suppress(JsException, AttributeError):
        is_kept = await js.navigator.storage.persist()
    return bool(is_kept or js.matchMedia("(display-mode: standalone)").matches)
