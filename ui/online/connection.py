"""The page's dealings with a server, kept in step with the game on the screen."""

from ui.game.session import Session
from ui.kit.signal import Signal
from ui.kit.tasks import Job, later, spawn
from ui.kit.translation import Message
from ui.online.account import BANNED, DEAD_KEY, Account
from ui.online.decisions import Decisions
from ui.online.outbox import Outbox
from ui.online.referee import ServerReferee
from ui.online.sync.schedule import Sync
from ui.records.recorder import Recorder

_LOOK_FOR_NEWS_MS = 20_000


class Connection:
    def __init__(
        self,
        session: Session,
        recorder: Recorder,
        account: Account,
        outbox: Outbox,
        referee: ServerReferee,
        sync: Sync,
    ) -> None:
        self._session = session
        self._recorder = recorder
        self.account = account
        self.outbox = outbox
        self.referee = referee
        self.sync = sync
        self.decisions = Decisions(account, outbox)
        # The account or the outbox changed.
        self.changed: Signal[[]] = Signal()
        # A warning about the account has begun, or has ended.
        self.warned: Signal[[Message]] = Signal()
        self.warning_ended: Signal[[Message]] = Signal()
        self._warning: Message | None = None
        self._syncing_as = account.player if sync.on else None
        self._joined_before_sync = account.profile is not None and "sync" not in account.profile
        self._refreshing = Job()
        outbox.changed.connect(self.changed.emit)

    def start(self) -> None:
        """Begin to use the network. It is left alone until the game is on the screen."""
        session = self._session
        self.account.changed.connect(self._account_changed)
        self.outbox.settled.connect(self._refresh_profile)
        self.sync.filled.connect(lambda: self.warned.emit(Message("sync.full")))
        session.replaced.connect(self._game_replaced)
        session.changed.connect(self._note_result_on_screen)
        session.moved.connect(lambda *_: self.sync.pace.note_move())
        self._account_changed()
        self.try_now()
        later(_LOOK_FOR_NEWS_MS, self._keep_looking)

    def try_now(self) -> None:
        """The connection may be back: send what waits, and fetch what could not be."""
        self._follow_game()
        self.outbox.send_now()
        spawn(self._recorder.send_unsent())
        self._refresh_profile()
        self._look_for_news()

    def set_visible(self, visible: bool) -> None:
        self.outbox.visible = self.sync.visible = visible

    def _keep_looking(self) -> None:
        later(_LOOK_FOR_NEWS_MS, self._keep_looking)
        if self.sync.visible and not self._session.play.clock.running:
            self._look_for_news()

    def _look_for_news(self) -> None:
        self.sync.now()
        if not self.sync.on and self.account.refusal != DEAD_KEY:
            # Another device may have turned sync on, or a ban may have been lifted.
            self._refresh_profile()
        spawn(self.decisions.check(held_only=True))

    def _refresh_profile(self) -> None:
        self._refreshing.start(self.account.refresh)

    def _game_replaced(self) -> None:
        self._follow_game()
        play = self._session.play
        if play.game is None and self.referee.ranks(play.setup):
            # The deal was fetched earlier, so only this refresh would notice a ban before the first
            # tap.
            self._refresh_profile()

    def _follow_game(self) -> None:
        if self.account.key is None or self.account.profile:
            self._session.unrank_unless_own()
        if self.account.refusal == BANNED:
            self._session.unrank()
        self._note_result_on_screen()
        self.referee.prepare(self._session.play.setup)

    def _note_result_on_screen(self) -> None:
        ticket = self._session.play.ticket
        self.outbox.on_screen = ticket.game_id if ticket else None

    def _account_changed(self) -> None:
        self._warn_of_refusal()
        self._follow_sync()
        self._follow_game()
        self.outbox.show_for(self.account.player)
        self.changed.emit()

    def _warn_of_refusal(self) -> None:
        refusal, last = self.account.refusal, self._warning
        self._warning = Message(f"refusal.{refusal}") if refusal else None
        if last and last != self._warning:
            self.warning_ended.emit(last)
        if self._warning and self._warning != last:
            self.warned.emit(self._warning)

    def _follow_sync(self) -> None:
        before = self._syncing_as
        self._syncing_as = self.account.player if self.sync.on else None
        if self._syncing_as not in (None, before):
            self.sync.now(compare=True)
            if self._joined_before_sync:
                self._joined_before_sync = False
                self.warned.emit(Message("sync.begun"))
