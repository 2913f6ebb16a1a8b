"""Short messages under the board, one at a time."""

import asyncio

from ui.browser.game.strip import Strip
from ui.browser.platform.dom import Listeners, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.kit.markup import h
from ui.kit.signal import Signal
from ui.kit.tasks import later
from ui.kit.translation import Message
from ui.kit.widgets import Action, tool

_SHOWN_MS = 10_000


class Notices:
    def __init__(self, locale: Locale, strip: Strip) -> None:
        self._strip = strip
        self._locale = locale
        self._region = Region(by_id("notice"), Listeners())
        self._pending: list[tuple[Message, Action | None]] = []
        self._timer: asyncio.Handle | None = None
        # The last notice has gone.
        self.rested: Signal[[]] = Signal()
        locale.changed.connect(self._draw)

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def show(self, message: Message, action: Action | None = None) -> None:
        """Queue a notice. One with an action goes first, as the action is soon out of date."""
        self._pending = [waiting for waiting in self._pending if waiting[0] != message]
        self._pending.insert(0 if action else len(self._pending), (message, action))
        self._draw()

    def withdraw(self, message: Message) -> None:
        if any(waiting[0] == message for waiting in self._pending):
            self._pending = [waiting for waiting in self._pending if waiting[0] != message]
            self._draw()

    def _expire(self) -> None:
        del self._pending[:1]
        self._draw()

    def _dismiss(self) -> None:
        del self._pending[:1]
        self._strip.give_room_back()
        self._draw_first()

    def _draw(self) -> None:
        with self._strip.changing_unasked():
            self._draw_first()

    def _draw_first(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._pending:
            self._region.show()
            self.rested.emit()
            return
        t = self._locale.t
        message, action = self._pending[0]

        def act() -> None:
            self._dismiss()
            if action:
                action.run()

        close = tool(t("action.dismiss"), "close", self._dismiss)
        button = action and h("button.button", t(action.label), on_click=act)
        self._region.show(h("div.card.line.toast", h("p", t.say(message)), button, close))
        self._timer = later(_SHOWN_MS, self._expire)
