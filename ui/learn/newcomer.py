"""What a newcomer needs to be told, and spared."""

from contextlib import suppress

from engine import Move
from ui.game.session import Session
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.kit.translation import Message
from ui.records.history.history import History
from ui.settings import FIRST_BOARD, Settings
from ui.storage.database import StorageError
from ui.storage.store import Store

_MARKS_BEFORE_THE_TIP = 2
_SEASONED_WINS = 10
_SEASONED_GAMES = 50


class Newcomer:
    def __init__(self, session: Session, settings: Settings, history: History) -> None:
        self._session = session
        self._settings = settings
        self._history = history
        self._marks = 0
        # They have played enough for terms such as 3BV to be of use.
        self.seasoned = False
        # How to open a cell, for someone whose taps only plant flags.
        self.tip: Message | None = None
        self.changed: Signal[[]] = Signal()
        session.moved.connect(self._moved)
        session.replaced.connect(self._leave_game)
        session.finished.connect(lambda _: self._leave_game())
        settings.changed.connect(self._setting_changed)

    @property
    def may_need_tip(self) -> bool:
        return self._settings.flag_mode and not self._settings.knows_opening

    async def choose_first_level(self, everything: Store) -> None:
        """Someone who has stored nothing here, in any release, starts on no-guess boards."""
        if not (self._settings.welcomed or self._settings.board):
            with suppress(StorageError):
                if await everything.first_key("") is None:
                    self._settings.set("board", FIRST_BOARD)

    @property
    def welcome(self) -> Message:
        """What the offer of the lesson says of the board on the screen."""
        play = self._session.play
        if play.setup.spec.no_guess:
            return Message("welcome.no_guess")
        return Message("welcome.shared" if play.kind.repeatable else "welcome.text")

    async def weigh_experience(self) -> int:
        """Update `seasoned` from a sample of the games, and return the number of wins in it."""
        wins = 0
        with suppress(StorageError):
            games = [record for record in await self._history.sample() if record.counts]
            wins = sum(record.won for record in games)
            self.seasoned = wins >= _SEASONED_WINS or len(games) >= _SEASONED_GAMES
        return wins

    def dismiss_tip(self) -> None:
        if not self._settings.knows_opening:
            self._settings.set("knows_opening", True)

    def _moved(self, move: Move, changed: int) -> None:
        play = self._session.play
        if self._settings.knows_opening or not changed or len(play.moves) == 1:
            return
        if move.kind == "open":
            self.dismiss_tip()
        elif move.kind != "chord" and self._settings.flag_mode and play.device != "keyboard":
            self._marks += 1
            if self._marks == _MARKS_BEFORE_THE_TIP:
                spawn(self._offer_tip())

    async def _offer_tip(self) -> None:
        if await self.weigh_experience():
            self.dismiss_tip()
        elif self._marks and self.may_need_tip:
            self._show(Message(f"tip.{self._session.play.device}"))

    def _leave_game(self) -> None:
        self._marks = 0
        self._show(None)

    def _setting_changed(self, _: str) -> None:
        if not self.may_need_tip:
            self._leave_game()

    def _show(self, tip: Message | None) -> None:
        if tip != self.tip:
            self.tip = tip
            self.changed.emit()
