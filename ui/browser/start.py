"""Puts the page together and takes over from the boot script."""

import gc
import traceback
from functools import cache, partial
from typing import TYPE_CHECKING

import js

from ui.assembly import Parts, Server
from ui.browser import page_events
from ui.browser.board.stage import Stage
from ui.browser.panels.bars import Bars
from ui.browser.panels.game_view import GameView
from ui.browser.panels.notices import Action, Notices
from ui.browser.panels.result_card import ResultCard
from ui.browser.platform.address import Address
from ui.browser.platform.appearance import follow_appearance
from ui.browser.platform.device import BrowserPlatform, LocalPreferences
from ui.browser.platform.dialogs import Dialogs
from ui.browser.platform.dom import Listeners, by_id
from ui.browser.platform.feedback import Feedback
from ui.browser.platform.indexed_db import IndexedDatabase
from ui.browser.platform.locale import Locale
from ui.browser.platform.network import ScriptCourier, api_address, fetch
from ui.browser.platform.service_worker import ServiceWorker
from ui.browser.router import Router
from ui.game.links import LinkError
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.kit.storage import MemoryDatabase
from ui.kit.tasks import later, spawn
from ui.kit.translation import Message
from ui.online.api import Api
from ui.online.connection import Connection
from ui.online.verdicts import news_message
from ui.records.results import Entry
from ui.updates import update_when_idle

if TYPE_CHECKING:
    from ui.browser.panels.coach import Coach


def start() -> None:
    spawn(_start_or_explain())


async def _start_or_explain() -> None:
    try:
        await _start()
    except Exception as error:
        traceback.print_exc()
        js.minesweeperShell.fail("shell.failed.start", repr(error))


async def _start() -> None:
    database, preferences, api = await IndexedDatabase.open(), LocalPreferences(), api_address()
    courier = ScriptCourier(storage_allowed=database is not None)
    server = Server(Api(api, fetch), courier) if api else None
    parts = Parts(BrowserPlatform(), preferences, database or MemoryDatabase(), server)
    session, locale = parts.session, Locale(parts.settings)
    notices, dialogs, feedback = Notices(locale), Dialogs(locale), Feedback(parts.settings)
    router = Router(parts, dialogs, feedback, notices.show)
    _build_play_screen(parts, dialogs, router, notices, feedback)

    # Said only once, as every later write would say it again.
    storage_failed = cache(partial(notices.show, Message("notice.storage")))
    preferences.failed.connect(storage_failed)
    parts.store.failed.connect(storage_failed)
    if database is None:
        storage_failed()
    parts.saves.set_aside.connect(lambda: notices.show(Message("notice.set_aside")))
    session.noticed.connect(notices.show)

    page_events.follow_visibility(session, parts.store)
    page_events.follow_settings(parts.settings, locale)
    page_events.ask_to_keep_storage(parts.recorder)
    page_events.accept_drops(router.open_dropped)
    await _show_first_game(session, parts.switcher, notices)
    js.minesweeperShell.finish()
    # What start-up made lives for ever, so no collection during a game need look at it.
    gc.freeze()
    gc.enable()

    if parts.connection:
        _go_online(parts.connection, router, notices, locale)
    worker = ServiceWorker()
    update_when_idle(worker, (*parts.activities, dialogs, notices), partial(later, 0))
    await worker.start()


def _build_play_screen(
    parts: Parts, dialogs: Dialogs, router: Router, notices: Notices, feedback: Feedback
) -> None:
    session, settings, locale = parts.session, parts.settings, dialogs.locale
    stage = Stage(by_id("stage"), settings, locale, Listeners(), by_id("dock"))

    @cache
    def coach() -> "Coach":
        """Loaded, and the solver with it, on first use."""
        from ui.browser.panels.coach import Coach
        from ui.learn.help import Help

        return Coach(session, Help(session, partial(router.confirm, "give_up")), stage, locale)

    follow_appearance(settings)
    # The cards come first, so that the board is fitted to the room they leave.
    ResultCard(
        session,
        parts.switcher,
        parts.recorder,
        parts.judgements,
        parts.connection,
        stage,
        locale,
        router,
        explain=lambda loss: coach().explain(loss),
    )
    Bars(
        session,
        parts.switcher,
        settings,
        parts.connection,
        stage,
        locale,
        router,
        notices,
        hint=lambda: coach().hint(),
    )
    GameView(session, stage, locale, feedback)
    dialogs.opened.connect(stage.inputs.cancel)
    dialogs.opened.connect(partial(session.screen, True))
    dialogs.rested.connect(partial(session.screen, False))


async def _show_first_game(session: Session, switcher: Switcher, notices: Notices) -> None:
    address, setup = Address(), session.play.setup
    try:
        setup = address.read(setup)
    except LinkError as error:
        notices.show(Message("link.refused", {"reason": error.message}))
    session.replaced.connect(lambda: address.follow(session.play))
    await switcher.switch(setup, prefer=address.game_id)

    # A tap made while Python loaded counts, if the board it was made on is the real one.
    tap, play = js.minesweeperShell.firstTap, session.play
    spec, untouched = play.setup.spec, play.game is None and not play.setup.start
    if tap and untouched and (tap.width, tap.height) == (spec.width, spec.height):
        session.act("open", (tap.x, tap.y), "touch" if tap.touch else "mouse")


def _go_online(connection: Connection, router: Router, notices: Notices, locale: Locale) -> None:
    def tell_of(answers: list[Entry]) -> None:
        news = news_message(locale.t, locale.duration, answers)
        notices.show(news, Action("action.details", router.outbox))

    account = Action("account.title", router.account)
    connection.outbox.answered.connect(tell_of)
    connection.referee.warned.connect(notices.show)
    connection.refused.connect(lambda reason: notices.show(reason, account))
    page_events.follow_network(connection)
    connection.start()
