"""Sharing a finished game as a race, under a name that can be changed or left out."""

from ui.browser.kit.name_field import name_field
from ui.browser.kit.share_screen import ShareScreen
from ui.browser.navigator import App, Navigator
from ui.game.boards.links import write_link
from ui.kit.markup import Content
from ui.records.finished_game import FinishedGame
from ui.records.replays.signature import Signature
from ui.together.challenge import Challenge
from ui.together.ghost import Ghost


class ChallengeScreen(ShareScreen):
    def __init__(self, go: Navigator, challenge: Challenge, signature: Signature) -> None:
        super().__init__(go, challenge.query(signature.name))
        self._challenge = challenge
        self._signature = signature

    def body(self) -> Content:
        return name_field(self.t, self._signature, self._rename), super().body()

    def _rename(self, name: str) -> None:
        self._signature.change(name)
        self.change_link(self._challenge.query(self._signature.name))

    def words(self) -> str:
        locale = self.locale
        return self.t.say(self._challenge.words(locale.duration, locale.percent, locale.day))


def build(app: App, game: FinishedGame, answered: Ghost | None = None) -> ShareScreen:
    """It shares a race, the answer to one, or a board. Raises SpecError for a board too large."""
    if not game.can_be_raced:
        return ShareScreen(app.go, write_link(game.board_again()))
    return ChallengeScreen(app.go, Challenge(game, answered), app.parts.signature(game))
