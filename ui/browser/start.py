"""Puts the application together and takes over from the boot script."""

import gc
import traceback
from typing import Any

import js
from pyodide.ffi import JsException

from ui.browser.app import App
from ui.browser.panels.bars import Bars
from ui.browser.panels.game_view import GameView
from ui.browser.panels.result_card import ResultCard
from ui.browser.platform.appearance import follow_appearance
from ui.browser.platform.dom import Listeners, document
from ui.browser.platform.indexed_store import IndexedStore
from ui.game.links import LinkError, read_link
from ui.kit.storage import MemoryStore
from ui.kit.tasks import spawn
from ui.kit.translation import Message
from ui.settings import NAMES, PREFIX


def start() -> None:
    spawn(_start_or_explain())


async def _start_or_explain() -> None:
    try:
        await _start()
    except Exception as error:
        traceback.print_exc()
        js.minesweeperShell.fail("shell.failed.start", repr(error))


async def _start() -> None:
    store = await IndexedStore.open()
    app = App(store or MemoryStore())
    follow_appearance(app.settings)
    # The cards come first, so that the board is fitted to the room they leave.
    ResultCard(app)
    Bars(app)
    GameView(app)
    _report_problems(app, store)
    _follow_page(app)
    _accept_drops(app)

    setup = app.session.play.setup
    query = js.Object.fromEntries(js.URLSearchParams.new(js.location.search)).to_py()
    try:
        setup = app.linked = read_link(query, setup.spec)
    except LinkError as error:
        app.notices.show(Message("link.refused", {"reason": error.message}))
    await app.session.switch(setup, prefer=js.history.state or None)

    _make_first_tap(app)
    js.minesweeperShell.finish()
    # What start-up made lives for ever, so no collection during a game need look at it.
    gc.freeze()
    gc.enable()
    if app.ranked:
        app.ranked.start()
    await app.updates.start()


def _make_first_tap(app: App) -> None:
    """A tap made while Python loaded counts, if the board it was made on is the real one."""
    tap, play = js.minesweeperShell.firstTap, app.session.play
    spec = play.setup.spec
    untouched = play.game is None and not play.setup.start
    if tap and untouched and (tap.width, tap.height) == (spec.width, spec.height):
        app.session.act("open", (tap.x, tap.y), "touch" if tap.touch else "mouse")


def _accept_drops(app: App) -> None:
    def drag_over(event: Any) -> None:
        if event.dataTransfer.types.includes("Files"):
            event.preventDefault()

    def drop(event: Any) -> None:
        if files := list(event.dataTransfer.files):
            event.preventDefault()
            from ui.browser.screens.files import open_dropped

            spawn(open_dropped(app, files))

    listeners = Listeners()
    listeners.on(document, "dragover", drag_over)
    listeners.on(document, "drop", drop)


def _report_problems(app: App, store: IndexedStore | None) -> None:
    told = False

    def storage_failed() -> None:
        nonlocal told
        if not told:
            told = True
            app.notices.show(Message("notice.storage"))

    if store:
        store.failed.connect(storage_failed)
        store.changed_elsewhere.connect(app.session.changed_elsewhere)
    else:
        storage_failed()
    app.preferences.failed.connect(storage_failed)
    app.saves.set_aside.connect(lambda: app.notices.show(Message("notice.set_aside")))
    app.session.noticed.connect(app.notices.show)


def _follow_page(app: App) -> None:
    session, settings = app.session, app.settings

    def visibility_changed(_: Any) -> None:
        hidden = document.hidden or document.visibilityState == "hidden"
        (session.hidden if hidden else session.shown)()

    def stored_elsewhere(event: Any) -> None:
        name = str(event.key).removeprefix(PREFIX)
        if name in NAMES:
            settings.reload(name)

    async def ask_to_keep_storage() -> None:
        # Not at the start: Firefox asks the player, who should first have something to keep.
        try:
            await js.navigator.storage.persist()
        except (JsException, AttributeError):
            return

    def first_game_recorded(*_: object) -> None:
        stop_waiting()
        spawn(ask_to_keep_storage())

    listeners = Listeners()
    listeners.on(document, "visibilitychange", visibility_changed)
    listeners.on(js.window, "pagehide", lambda _: session.save())
    listeners.on(js.window, "storage", stored_elsewhere)
    listeners.on(js.window, "languagechange", lambda _: app.locale.refresh())
    settings.changed.connect(lambda _: app.locale.refresh())
    stop_waiting = session.recorded.connect(first_game_recorded)
    if document.hidden:
        session.hidden()
