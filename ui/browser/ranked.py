"""Ranked play in the page: fetch, the outbox's news, and telling the player of verdicts."""

import asyncio
import json
from collections.abc import Awaitable, Mapping
from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import JsException, to_js

from ui.browser.panels.notices import Action
from ui.browser.platform.dom import Listeners, document, js_object, later
from ui.game.presentation import mode_title
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.kit.translation import Message
from ui.online.account import KEY, PROFILE, Account
from ui.online.api import Api, error_message
from ui.online.outbox import Entry
from ui.online.referee import ServerReferee
from ui.online.verdicts import standing, worth_telling

if TYPE_CHECKING:
    from ui.browser.app import App

_CALL_TIMEOUT_MS = 15_000
_NUDGE_MS = 1000


def api_address() -> str | None:
    """Where the API is, or None on a site that was exported without one."""
    named = document.querySelector("meta[name=minesweeper-api]").content
    return js.URL.new(named, js.location.href).href if named else None


async def _fetch(
    method: str, address: str, headers: Mapping[str, str], body: str | None
) -> tuple[int, str]:
    signal = js.AbortSignal.timeout(_CALL_TIMEOUT_MS)
    options = js_object(method=method, headers=headers, body=body, signal=signal, cache="no-store")
    try:
        response = await js.fetch(address, options)
        return response.status, await response.text()
    except JsException as error:
        raise OSError(str(error)) from error


class Ranked:
    def __init__(self, app: "App", address: str) -> None:
        self._app = app
        self._outbox = js.minesweeperShell.outbox
        api = Api(address, _fetch)
        self.account = Account(api, app.preferences, app.history, app.platform.random_bytes)
        self.referee = app.session.referee = ServerReferee(self.account, self, app.platform)
        self.waiting: list[Entry] = []
        self.answers: list[Entry] = []
        self.changed: Signal[[]] = Signal()
        self._sent_from_here: set[str] = set()
        self._told: set[str] = set()
        self._nudge: asyncio.TimerHandle | None = None
        self._reading = self._read_again = False
        self._refusal: str | None = None

    def start(self) -> None:
        session, listeners = self._app.session, Listeners()
        self.referee.warned.connect(self._app.notices.show)
        self.account.changed.connect(self._account_changed)
        session.replaced.connect(lambda: self.referee.prepare(session.play.setup))
        listeners.on(js.BroadcastChannel.new(self._outbox.name), "message", lambda _: self.read())
        listeners.on(js.window, "online", lambda _: self.try_now())
        listeners.on(document, "visibilitychange", self._visibility_changed)
        listeners.on(js.window, "storage", self._stored_elsewhere)
        self.try_now()

    def add(self, entry: Entry) -> Awaitable[bool]:
        self._sent_from_here.add(entry["id"])
        storing = self._outbox.add(json.dumps(entry))

        async def stored() -> bool:
            on_disk = bool(await storing)
            self.read()
            return on_disk

        return spawn(stored())

    def entry(self, game_id: str) -> Entry | None:
        return next((e for e in (*self.answers, *self.waiting) if e["id"] == game_id), None)

    def try_now(self) -> None:
        """The connection may be back: send what waits, and fetch what could not be."""
        self._outbox.nudge(True)
        self.read()
        self.referee.prepare(self._app.session.play.setup)
        spawn(self.account.refresh())

    def read(self) -> None:
        self._read_again = True
        if not self._reading:
            self._reading = True
            spawn(self._read())

    async def _read(self) -> None:
        try:
            while self._read_again:
                self._read_again = False
                contents = json.loads(await self._outbox.read())
                self.waiting, self.answers = contents["results"], contents["answers"]
                self.changed.emit()
                self._tell_of_answers()
        finally:
            self._reading = False
        if self.waiting and self._nudge is None:
            self._nudge = later(_NUDGE_MS, self._keep_nudging)

    def _keep_nudging(self) -> None:
        """A worker's own timer dies with it, so a visible page keeps time for it."""
        self._nudge = None
        if self.waiting and not document.hidden:
            self._outbox.nudge(False)
            self._nudge = later(_NUDGE_MS, self._keep_nudging)

    def _tell_of_answers(self) -> None:
        self._told &= {answer["id"] for answer in self.answers}
        unseen = [a for a in self.answers if not a["seen"] and a["id"] not in self._told]
        if document.hidden or not unseen:
            return
        ids = [answer["id"] for answer in unseen]
        self._told.update(ids)
        self._outbox.markSeen(to_js(ids))
        ticket = self._app.session.play.ticket
        off_screen = (answer for answer in unseen if not ticket or answer["id"] != ticket.game_id)
        if news := worth_telling(off_screen, self._sent_from_here):
            details = Action("action.details", lambda: self._app.open("outbox"))
            self._app.notices.show(self._news_message(news), details)
        self._sent_from_here.difference_update(ids)

    def _news_message(self, news: list[Entry]) -> Message:
        if len(news) > 1:
            return Message("outbox.news_of_many", {"count": len(news)})
        locale = self._app.locale
        words = map(locale.t.say, standing(news[0], locale.duration).summary)
        game = mode_title(locale.t, news[0]["game"]["mode"])
        return Message("outbox.news", {"game": game, "verdict": " · ".join(words)})

    def _account_changed(self) -> None:
        refusal = self.account.refusal
        if refusal and refusal != self._refusal:
            account = Action("account.title", lambda: self._app.open("account"))
            self._app.notices.show(error_message(refusal), account)
        self._refusal = refusal
        self.referee.prepare(self._app.session.play.setup)
        self.changed.emit()

    def _visibility_changed(self, _: Any) -> None:
        if not document.hidden:
            self.try_now()

    def _stored_elsewhere(self, event: Any) -> None:
        if event.key in (KEY, PROFILE) or not event.key:
            self.account.reload()
