"""The card under the board that says how a game ended. Later news updates it in place."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from ui.browser.board.stage import Stage
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import Listeners, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.progress import progress_bar
from ui.browser.platform.region import Region
from ui.browser.result.sharing import share_game
from ui.controls.input_router import LATE_INPUT_MS
from ui.game.feedback.wording import mode_title, mode_words
from ui.game.play import Play
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.kit.markup import Content, h, icon
from ui.kit.tasks import later, spawn
from ui.kit.translation import Message
from ui.kit.widgets import actions, button, tool
from ui.learn.coach.judgements import Judgements
from ui.learn.newcomer import Newcomer
from ui.online.connection import Connection
from ui.online.referee import can_be_ranked
from ui.online.verdicts import standing
from ui.records.history.history import Result
from ui.records.record import Record
from ui.records.recorder import Recorder
from ui.result.remarks import remark_on

if TYPE_CHECKING:
    from ui.learn.coach.loss import Loss
    from ui.records.finished_game import FinishedGame

# The loss is drawn before the solver is loaded to judge it.
_JUDGE_AFTER_SECONDS = 0.05


class ResultCard:
    def __init__(
        self,
        session: Session,
        switcher: Switcher,
        recorder: Recorder,
        judgements: Judgements,
        connection: Connection | None,
        stage: Stage,
        locale: Locale,
        go: Navigator,
        newcomer: Newcomer,
        explain: Callable[["Loss"], None],
        celebrate: Callable[[], None],
    ) -> None:
        self._session = session
        self._recorder = recorder
        self._newcomer = newcomer
        self._celebrate = celebrate
        self._switcher = switcher
        self._judgements = judgements
        self._connection = connection
        self._stage = stage
        self._locale = locale
        self._go = go
        self._explain = explain
        self._region = Region(by_id("result"), Listeners())
        self._play: Play | None = None
        self._record: Record | None = None
        self._result: Result | None = None
        self._loss: Loss | None = None
        self._verdict: Content = None
        self._invited = False
        # Show me was pressed before the loss had been judged.
        self._explanation_asked = False
        session.replaced.connect(self._hide)
        recorder.finished.connect(self._show)
        recorder.recorded.connect(lambda play, result: spawn(self._add(play, result)))
        locale.changed.connect(self._draw)
        if connection:
            connection.changed.connect(self._draw_verdict)
            connection.changed.connect(self._follow_account)

    def share(self) -> None:
        share_game(self._go, self._session, self._in_full() if self._record else None)

    def _hide(self) -> None:
        if self._play:
            had_focus = self._region.element.matches(":focus-within")
            self._play = self._record = self._result = self._loss = None
            self._region.element.hidden = True
            self._region.element.removeAttribute("data-verdict")
            self._region.element.classList.remove("event")
            self._region.show()
            if had_focus:
                self._stage.view.focus_cursor()

    def _show(self, play: Play, record: Record) -> None:
        self._play, self._record = play, record
        self._explanation_asked = False
        card = self._region.element
        card.hidden = False
        # The dock is marked too, as the race's card lies in it and some browsers lack :has().
        for part in (card, by_id("dock")):
            part.classList.add("arriving")
            later(LATE_INPUT_MS, partial(part.classList.remove, "arriving"))
        self._draw()

    async def _add(self, play: Play, result: Result) -> None:
        if play is self._play:
            self._result = result
            self._region.update("result-best", self._best_time())
            self._draw_verdict()
            if result.new_best:
                self._cheer()
        if not self._newcomer.seasoned:
            await self._newcomer.weigh_experience()
            if play is self._play:
                self._region.update("result-brief", self._brief(result.record))
        if not result.record.won:
            await asyncio.sleep(_JUDGE_AFTER_SECONDS)
            loss = await self._judge(play, result.record)
            if play is self._play:
                self._loss = loss
                self._draw_fault()
                if self._explanation_asked:
                    self._explain_loss()

    async def _judge(self, play: Play, record: Record) -> "Loss":
        with ExitStack() as waiting:
            if play is self._play:
                waiting.enter_context(progress_bar(self._locale))
                # The judgement is still stored after New game, but nobody is waiting for it then.
                waiting.callback(self._session.replaced.connect(waiting.close))
            return await self._judgements.judge(record, play.log)

    def _draw(self) -> None:
        play, record = self._play, self._record
        if play is None or record is None:
            return
        t, won = self._locale.t, record.won
        headline = h(
            f"div.headline.{play.status}",
            h("span.emblem", icon("trophy" if won else "mine")),
            h(
                "div",
                h("h2", t(_headline(play))),
                h("p.note", self._brief(record), id="result-brief"),
            ),
            h(
                "div.time",
                not record.is_practice and h("p", self._locale.duration(record.time_ms)),
                h("p.note", self._best_time(), id="result-best"),
            ),
        )
        self._region.show(
            headline,
            not won and h("p", id="result-fault", aria_live="polite"),
            h("div", id="result-verdict", aria_live="polite"),
            h(
                "div.choices",
                self._invitation(play) if won else self._after_loss(play),
                actions(
                    tool(t("numbers.title"), "chart", lambda: self._go.numbers(self._in_full())),
                    tool(t("replay.title"), "play", self._watch),
                    tool(t("share.title"), "share", self.share),
                    button(
                        t("bar.new_game"),
                        self._switcher.new_game,
                        "primary",
                        title=f"{t('bar.new_game')} ({t('keys.space')})",
                    ),
                ),
            ),
        )
        self._verdict = None
        self._draw_fault()
        self._draw_verdict()

    def _brief(self, record: Record) -> str:
        locale, t = self._locale, self._locale.t
        if not (self._newcomer.seasoned or self._stage.settings.side_panel):
            return mode_words(t, record.mode)[0]
        solved = record.bbbv if record.won else f"{record.bbbv_solved}/{record.bbbv}"
        parts = [f"{t('numbers.bbbv')} {solved}"]
        if record.speed and not record.is_practice:
            parts.append(f"{locale.number(record.speed, 2)} {t('numbers.speed')}")
        return " · ".join(parts)

    def _best_time(self) -> Content:
        locale, result = self._locale, self._result
        if result is None or not (remark := remark_on(result, locale.duration)):
            return None
        return h("strong.cheer" if result.new_best else "span", locale.t.say(remark))

    def _cheer(self) -> None:
        """Celebrate at most once for a game, however many reasons there are."""
        if not self._region.element.classList.contains("event"):
            self._region.element.classList.add("event")
            self._celebrate()

    def _may_join(self, play: Play) -> bool:
        connection = self._connection
        return connection is not None and not connection.account.key and can_be_ranked(play.setup)

    def _follow_account(self) -> None:
        if (
            self._play
            and self._play.status == "won"
            and self._invited != self._may_join(self._play)
        ):
            self._draw()

    def _invitation(self, play: Play) -> Content:
        self._invited = self._may_join(play)
        return self._invited and actions(
            button(self._locale.t("join.title"), self._go.join, symbol="trophy")
        )

    def _after_loss(self, play: Play) -> Content:
        t = self._locale.t
        return actions(
            button(t("loss.show"), self._explain_loss),
            button(t("train.moment"), lambda: self._go.find_it(play.log, len(play.log.moves) - 1)),
            button(t("loss.take_back"), self._switcher.take_back),
            button(t("loss.retry"), self._switcher.retry, title=f"{t('keys.same_board')} (R)"),
        )

    def _draw_fault(self) -> None:
        if loss := self._loss:
            # Imported here so that start-up does not pay for the solver.
            from ui.learn.advice.advice_pages import name_link

            t = self._locale.t
            name = name_link(t, loss.name, self._go.lesson)
            self._region.update("result-fault", name, t.say(loss.line(self._locale.risk)))

    def _draw_verdict(self) -> None:
        if (play := self._play) is None:
            return
        connection, locale, say = self._connection, self._locale, self._locale.t.say
        state = "local"
        # Someone else may have signed in since the game ended.
        if connection and play.ticket and play.ticket.player == connection.account.player:
            state, summary, details, events = standing(
                connection.outbox.entry(play.ticket.game_id),
                locale.duration,
                best_is_told=self._result is None or self._result.new_best,
            )
            symbol = {"verified": "shield", "rejected": "close"}.get(state, "upload")
            content = (
                bool(events) and h("p.cheers", [h("strong.cheer", say(e)) for e in events]),
                h(f"p.verdict.{state}", icon(symbol), " · ".join(map(say, summary))),
                bool(details) and h("p.note", " ".join(map(say, details))),
            )
            # Redraw only if the text has changed, or a screen reader would read it out again.
            if content != self._verdict:
                self._verdict = content
                self._region.update("result-verdict", content)
            if events:
                self._cheer()
        elif self._verdict:
            self._verdict = None
            self._region.update("result-verdict", None)
        self._region.element.setAttribute("data-verdict", state)

    def _explain_loss(self) -> None:
        self._explanation_asked = self._loss is None
        if self._loss:
            self._explain(self._loss)

    def _watch(self) -> None:
        game = self._in_full()
        heading = Message("replay.of", {"game": mode_title(self._locale.t, game.record.mode)})
        self._go.replay(game, heading)

    def _in_full(self) -> "FinishedGame":
        assert self._play and self._record
        return self._recorder.in_full(self._play, self._record)


def _headline(play: Play) -> str:
    """In a race or in practice, clearing the board is not winning."""
    is_only_cleared = play.status == "won" and (play.setup.race or not play.kind.counted)
    return "result.cleared" if is_only_cleared else f"result.{play.status}"
