"""Sharing a finished game as a race, under a name that can be changed or left out."""

from ui.browser.kit.name_field import name_field
from ui.browser.kit.share_screen import ShareScreen
from ui.browser.navigator import App, Navigator
from ui.game.boards.links import write_link
from ui.kit.markup import Content
from ui.records.finished_game import FinishedGame
from ui.records.replays.signature import Signature
from ui.together.ghost import Ghost
from ui.together.race_links import Race, with_race
from ui.together.race_words import feat
from ui.together.rivals import answered_by, as_ghost


class ChallengeScreen(ShareScreen):
    def __init__(
        self, go: Navigator, game: FinishedGame, answered: Ghost | None, signature: Signature
    ) -> None:
        """Raises SpecError for a board too large to play."""
        self._game = game
        self._board = game.board_again()
        self._ghost = as_ghost(game, signature.name)
        self._answered = None if answered and answered.own else answered
        self._signature = signature
        super().__init__(go, self._query())

    def body(self) -> Content:
        return name_field(self.t, self._signature, self._rename), super().body()

    def _rename(self, name: str) -> None:
        self._signature.change(name)
        self.change_link(self._query())

    def _query(self) -> str:
        race = Race(self._ghost._replace(name=self._signature.name), self._answered)
        return write_link(with_race(self._board, race))

    def words(self) -> str:
        t, locale, record, answered = self.t, self.locale, self._game.record, self._answered
        if record.day and record.won and not answered:
            again = "daily.share_second_try" if record.second_try else "daily.share"
            key = "daily.share_helped" if record.assisted else again
            return t(key, day=locale.day(record.day), time=locale.duration(record.time_ms))
        if not self._game.is_own:
            return t("race.share.other")
        if record.won and record.eased and not answered:
            return t("race.share.eased", time=locale.duration(record.time_ms))
        key = "race.share.answer" if answered else "race.share"
        return t.say(feat(key, self._ghost, locale.duration, locale.percent))


def build(app: App, game: FinishedGame, answered: Ghost | None = None) -> ShareScreen:
    """It shares a race, the answer to one, or a board. Raises SpecError for a board too large."""
    if not game.can_be_raced:
        return ShareScreen(app.go, write_link(game.board_again()))
    answered = answered or answered_by(game)
    return ChallengeScreen(app.go, game, answered, app.parts.signature(game))
