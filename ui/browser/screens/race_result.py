"""A race that is already over: one that came back by link, or the player's own from earlier."""

from functools import partial

from ui.browser.navigator import Navigator
from ui.browser.panels.race_outcome import race_outcome
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.dialog import Screen
from ui.game.ghost import Ghost
from ui.game.race_words import send_label
from ui.game.setup import Setup
from ui.kit.markup import Content
from ui.kit.widgets import actions, button
from ui.records.played import Played
from ui.records.racing import Racing


class RaceResultScreen(Screen):
    title = "race.result_title"

    def __init__(
        self,
        dialogs: Dialogs,
        go: Navigator,
        racing: Racing,
        setup: Setup,
        rival: Ghost,
        other: Ghost | Played,
    ) -> None:
        """`other` is the player's own game, or the ghost that the rival raced."""
        super().__init__(dialogs)
        self._go = go
        self._racing = racing
        self._setup = setup
        self._rival = rival
        self._own = other if isinstance(other, Played) else None
        self._other = other.ghost("") if isinstance(other, Played) else other

    def body(self) -> Content:
        t, own, rival = self.t, self._own, self._rival
        send = own and button(
            t(send_label(rival)), partial(self._go.challenge, own, rival), "primary"
        )
        return (
            race_outcome(self.locale, rival, self._other, other_is_you=own is not None),
            actions(
                send,
                button(t("race.rematch"), self._rematch, "" if own else "primary", "restart"),
                button(t("race.this_board"), self.close),
            ),
        )

    def _rematch(self) -> None:
        self.dialogs.close_all()
        self._racing.rematch(self._setup)
