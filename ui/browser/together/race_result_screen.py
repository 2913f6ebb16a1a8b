"""A race that is already over: one that came back by link, or the player's own from earlier."""

from contextlib import suppress
from functools import partial

from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.browser.together.race_outcome import race_outcome
from ui.game.play import Play
from ui.kit.markup import Content
from ui.kit.widgets import actions, button
from ui.records.finished_game import FinishedGame
from ui.storage.database import StorageError
from ui.together.ghost import Ghost
from ui.together.race_words import send_label
from ui.together.racing import Racing
from ui.together.rivals import as_ghost


class RaceResultScreen(Screen):
    title = "race.result_title"

    def __init__(
        self, go: Navigator, racing: Racing, play: Play, rival: Ghost, other: Ghost | FinishedGame
    ) -> None:
        """`other` is the player's own game, or the ghost that the rival raced."""
        super().__init__(go)
        self._racing = racing
        self._play = play
        self._rival = rival
        self._own = other if isinstance(other, FinishedGame) else None
        self._other = as_ghost(other) if isinstance(other, FinishedGame) else other
        self._is_you = self._own is not None

    def opened(self) -> None:
        if not self._is_you:
            self.run(self._recognise())

    async def _recognise(self) -> None:
        """A result that comes back is usually the answer to the player's own game."""
        with suppress(StorageError):
            if await self._racing.is_own_game(self._other, self._play):
                self._is_you = True
                self.redraw()

    def body(self) -> Content:
        t, own, rival = self.t, self._own, self._rival
        send = own and button(
            t(send_label(rival)), partial(self.go.send_result, own, rival), "primary"
        )
        return (
            race_outcome(self.locale, rival, self._other, other_is_you=self._is_you),
            actions(
                send,
                button(t("race.rematch"), self._rematch, "" if own else "primary", "restart"),
                not self._play.over and button(t("race.this_board"), self.close),
            ),
        )

    def _rematch(self) -> None:
        self.dialogs.close_all()
        self._racing.rematch(self._play.setup)


def build(app: App, rival: Ghost, other: Ghost | FinishedGame) -> RaceResultScreen:
    parts = app.parts
    return RaceResultScreen(app.go, parts.racing(), parts.session.play, rival, other)
