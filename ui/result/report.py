"""What is known of how the game on the screen ended. The news comes in piece by piece."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from ui.game.play import Play
from ui.game.session import Session
from ui.kit.foreground_task import ShowProgress
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.learn.coach.judgements import Judgements
from ui.learn.newcomer import Newcomer
from ui.online.connection import Connection
from ui.online.referee import can_be_ranked
from ui.online.verdicts import Standing, standing
from ui.records.finished_game import FinishedGame
from ui.records.history.history import Result
from ui.records.record import Record
from ui.records.recorder import Recorder
from ui.result.daily_news import DailyNews
from ui.settings import Settings
from ui.together.race_links import race_of
from ui.together.rivals import as_ghost
from ui.waiting import Waiting

if TYPE_CHECKING:
    from ui.learn.coach.loss import Loss

# The loss is drawn before the solver is loaded to judge it.
_JUDGE_AFTER_SECONDS = 0.05


class Ending:
    def __init__(self, play: Play, record: Record) -> None:
        self.play = play
        self.record = record
        self.race = race_of(play.setup)
        rival = self.race.rival if self.race else None
        # The rival and the player.
        self.racers = (rival, as_ghost(FinishedGame(record, play.log))) if rival else None
        # None until the game has been weighed against the earlier ones.
        self.result: Result | None = None
        # None for a win, and until the first mine has been judged.
        self.loss: Loss | None = None
        self.celebrated = False
        self.explanation_asked = False


class ResultReport:
    def __init__(
        self,
        session: Session,
        recorder: Recorder,
        judgements: Judgements,
        newcomer: Newcomer,
        waiting: Waiting,
        settings: Settings,
        connection: Connection | None,
        duration: Callable[[int], str],
        show_progress: ShowProgress,
    ) -> None:
        self._session = session
        self._recorder = recorder
        self._judgements = judgements
        self._newcomer = newcomer
        self._waiting = waiting
        self._settings = settings
        self._connection = connection
        self._duration = duration
        self._show_progress = show_progress
        # None unless the game on the screen is over.
        self.ending: Ending | None = None

        self.ended: Signal[[]] = Signal()
        # Another game has taken the finished one's place.
        self.left: Signal[[]] = Signal()
        # There may be news of the best time, the player's experience, the verdict, the account
        # or the streak.
        self.changed: Signal[[]] = Signal()
        self.judged: Signal[[]] = Signal()
        # At most once for a game, however many reasons there are.
        self.celebrated: Signal[[]] = Signal()
        self.explanation_due: Signal[[Loss]] = Signal()

        session.replaced.connect(self._leave)
        recorder.finished.connect(self._end)
        recorder.recorded.connect(lambda play, result: spawn(self._follow_up(play, result)))
        waiting.changed.connect(self._tell_news)
        if connection:
            connection.changed.connect(self._tell_news)

    @property
    def shows_figures(self) -> bool:
        """Whether terms such as 3BV are of use to this player."""
        return self._newcomer.seasoned or self._settings.side_panel

    @property
    def invites_to_join(self) -> bool:
        """After a guest's win that an account would have had ranked."""
        ending, connection = self.ending, self._connection
        is_guest = connection is not None and not connection.account.key
        return bool(ending and ending.record.won and is_guest and can_be_ranked(ending.play.setup))

    @property
    def daily(self) -> DailyNews | None:
        """For a solved daily board, once the solve is among the player's games."""
        ending, standing = self.ending, self._waiting.daily
        if not (ending and standing and ending.record.cleared):
            return None
        listed = (game for game in standing.games if game.game_id == ending.record.game_id)
        return next((DailyNews(game, standing) for game in listed), None)

    def verdict(self) -> Standing | None:
        """None unless the game was ranked, and for the player who is signed in now."""
        ending, connection = self.ending, self._connection
        ticket = ending.play.ticket if ending else None
        if not (ending and ticket and connection and ticket.player == connection.account.player):
            return None
        entry = connection.outbox.entry(ticket.game_id)
        best_is_told = ending.result is None or ending.result.new_best
        return standing(entry, self._duration, best_is_told=best_is_told)

    def game(self) -> FinishedGame:
        assert self.ending, "the game on the screen is not over"
        return self._recorder.in_full(self.ending.play, self.ending.record)

    def ask_for_explanation(self) -> None:
        """If the loss has not been judged yet, the explanation comes once it has."""
        if self.ending and self.ending.loss:
            self.explanation_due.emit(self.ending.loss)
        elif self.ending:
            self.ending.explanation_asked = True

    def _end(self, play: Play, record: Record) -> None:
        self.ending = Ending(play, record)
        self.ended.emit()
        self._tell_news()

    def _leave(self) -> None:
        if self.ending:
            self.ending = None
            self.left.emit()

    def _ending_of(self, play: Play) -> Ending | None:
        """None once that game has left the screen."""
        return self.ending if self.ending and self.ending.play is play else None

    def _tell_news(self) -> None:
        if (ending := self.ending) is None:
            return
        self.changed.emit()
        verdict, daily = self.verdict(), self.daily
        is_best = ending.result and ending.result.new_best and not ending.record.day
        has_reason = is_best or (verdict and verdict.events) or (daily and daily.extends_streak)
        if has_reason and not ending.celebrated:
            ending.celebrated = True
            self.celebrated.emit()

    async def _follow_up(self, play: Play, result: Result) -> None:
        if ending := self._ending_of(play):
            ending.result = result
            self._tell_news()
        if not self._newcomer.seasoned:
            await self._newcomer.weigh_experience()
            self._tell_news()
        if not result.record.won:
            await asyncio.sleep(_JUDGE_AFTER_SECONDS)
            loss = await self._judge(play, result.record)
            if ending := self._ending_of(play):
                ending.loss = loss
                self.judged.emit()
                if ending.explanation_asked:
                    self.explanation_due.emit(loss)

    async def _judge(self, play: Play, record: Record) -> "Loss":
        with ExitStack() as waiting:
            if self._ending_of(play):
                waiting.enter_context(self._show_progress())
                # The judgement is still stored after New game, but nobody is waiting for it then.
                waiting.callback(self.left.connect(waiting.close))
            return await self._judgements.judge(record, play.log)
