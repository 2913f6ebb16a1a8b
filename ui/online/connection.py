"""The page's dealings with a server, kept in step with the game on the screen."""

from ui.game.session import Session
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.kit.translation import Message
from ui.online.account import Account
from ui.online.api import error_message
from ui.online.outbox import Outbox
from ui.online.referee import ServerReferee
from ui.records.recorder import Recorder


class Connection:
    def __init__(
        self,
        session: Session,
        recorder: Recorder,
        account: Account,
        outbox: Outbox,
        referee: ServerReferee,
    ) -> None:
        self._session = session
        self._recorder = recorder
        self.account = account
        self.outbox = outbox
        self.referee = referee
        # The account or the outbox changed.
        self.changed: Signal[[]] = Signal()
        # The server has begun to turn the key away, for this reason.
        self.refused: Signal[[Message]] = Signal()
        self._refusal: str | None = None
        outbox.changed.connect(self.changed.emit)

    def start(self) -> None:
        """Begin to use the network. It is left alone until the game is on the screen."""
        self.account.changed.connect(self._account_changed)
        self._session.replaced.connect(self._follow_game)
        self._session.changed.connect(self._note_result_on_screen)
        self.try_now()

    def try_now(self) -> None:
        """The connection may be back: send what waits, and fetch what could not be."""
        self._follow_game()
        self.outbox.send_now()
        spawn(self._recorder.send_unsent())
        spawn(self.account.refresh())

    def _follow_game(self) -> None:
        self._note_result_on_screen()
        self.referee.prepare(self._session.play.setup)

    def _note_result_on_screen(self) -> None:
        ticket = self._session.play.ticket
        self.outbox.on_screen = ticket.game_id if ticket else None

    def _account_changed(self) -> None:
        refusal = self.account.refusal
        if refusal and refusal != self._refusal:
            self.refused.emit(error_message(refusal))
        self._refusal = refusal
        self._follow_game()
        self.changed.emit()
