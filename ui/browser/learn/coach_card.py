"""The card that gives hints and the odds, and that shows why a game was lost."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from engine import Move
from engine.grid import Cell
from ui.browser.board.heat_map_view import draw_odds, odds_in_words, odds_legend
from ui.browser.board.stage import Stage
from ui.browser.platform.dom import Listeners, announce, aria_bool, by_id, document
from ui.browser.platform.locale import Locale
from ui.browser.platform.progress import foreground_task
from ui.browser.platform.region import Region
from ui.game.session import Session
from ui.kit.markup import Content, h
from ui.kit.tasks import later
from ui.kit.widgets import actions, button, tool
from ui.learn.advice.advice import Advice, plain
from ui.learn.advice.advice_pages import AdvicePages, OpenLesson, in_markup, in_speech
from ui.learn.coach.heat_map import HeatMap, counting_odds
from ui.learn.coach.help import Help
from ui.learn.coach.hints import Tip, advise
from ui.learn.coach.loss import Loss

# After several moves in quick succession, the odds are counted only once.
_RECOUNT_AFTER_MS = 30
_READABLE_FIGURES = 16
_NO_HINT = plain("hint.again")
_WORKING = plain("hint.working")


class Coach:
    def __init__(
        self,
        session: Session,
        help_desk: Help,
        stage: Stage,
        locale: Locale,
        open_lesson: OpenLesson,
    ) -> None:
        self._session = session
        self._help = help_desk
        self._stage = stage
        self._locale = locale
        self._open_lesson = open_lesson
        self._region = Region(by_id("coach"), Listeners())
        # None while the card is closed.
        self._telling: AdvicePages | None = None
        self._advising = foreground_task(locale, measured=False)
        self._counting = foreground_task(locale, measured=False)
        self._loss: Loss | None = None
        # The odds, while they are on show.
        self._odds: HeatMap | None = None
        self._told: set[Cell | None] = set()
        self._recount: asyncio.Handle | None = None
        session.replaced.connect(self._forget_game)
        session.finished.connect(lambda _: self.close())
        session.moved.connect(self._moved)
        locale.changed.connect(self._draw)
        Listeners().on_key(document, self._key_down)

    @property
    def _odds_are_on(self) -> bool:
        return self._odds is not None or self._counting.busy or self._recount is not None

    def hint(self, *, at_once: bool = False) -> None:
        """Tell a little more than last time, or with `at_once`, the answer."""
        self._help.ask(partial(self._hint, at_once or self._stage.settings.hint_answers))

    def odds(self) -> None:
        """Show the odds or hide them, with or without a hint."""
        if self._odds_are_on and self._telling and self._telling.page is _NO_HINT:
            self.close()
        elif self._odds_are_on:
            self._set_odds(None)
        elif self._loss:
            self._show_odds()
        else:
            self._help.ask(self._show_odds)

    def explain(self, loss: Loss) -> None:
        """Put back the position before the fatal move, with what could be known in it."""
        self._loss = loss
        by_id("result").hidden = True
        self._stage.view.paint(loss.before)
        opening = loss.what_happened(self._locale.risk)
        self._show(
            AdvicePages(loss.what_was_known(self._locale.risk), [opening] if opening else [])
        )
        by_id("coach-on").focus()

    def close(self) -> None:
        self._advising.cancel()
        if not self._telling:
            return
        stage, card = self._stage, self._region.element
        had_focus = card.matches(":focus-within")
        if self._loss:
            stage.view.paint(stage.position)
            by_id("result").hidden = self._session.play.status != "lost"
        self._telling = self._loss = None
        self._set_odds(None)
        stage.point_out(None)
        stage.return_zoom()
        card.hidden = True
        card.style.minHeight = ""
        self._region.show()
        if had_focus:
            stage.view.focus_cursor()

    def _key_down(self, event: Any) -> None:
        if event.key == "Escape" and not document.querySelector("dialog"):
            self.close()

    def _forget_game(self) -> None:
        self._told.clear()
        self.close()

    def _hint(self, at_once: bool) -> None:
        if (telling := self._telling) and telling.is_leading:
            self._turn(telling.go_to_answer if at_once else telling.go_on)
            return
        if self._advising.busy and not at_once:
            return

        def tell(tip: Tip) -> None:
            self._show(AdvicePages(tip.steps, () if at_once else tip.nudges))

        self._advising.start(
            advise(self._session.play.position, self._locale.risk, self._told), tell
        )
        if self._advising.busy:
            self._show(AdvicePages([_WORKING]))

    def _show(self, telling: AdvicePages) -> None:
        self._telling = telling
        # The card takes the height of the longest page at once, so that no press moves a button.
        for page in (*telling.lead, telling.pages[-1]):
            self._draw_card(page)
        self._present()

    def _turn(self, go: Callable[[], None]) -> None:
        go()
        self._present()

    def _present(self) -> None:
        assert self._telling is not None
        stage, advice = self._stage, self._telling.page
        if self._telling.is_over and not self._loss:
            self._told.add(advice.cell)
        self._draw()
        announce("announcer", in_speech(self._locale.t, advice))
        stage.bring_into_view(advice)

    def _moved(self, _: Move, changed: int) -> None:
        if self._telling and changed:
            self._advising.cancel()
            self._telling = AdvicePages([_NO_HINT])
            self._draw()
            if self._odds_are_on and self._recount is None:
                self._counting.cancel()
                self._recount = later(_RECOUNT_AFTER_MS, self._count_odds)

    def _show_odds(self) -> None:
        self._count_odds(partial(self._introduce_odds, alone=not self._telling))

    def _introduce_odds(self, odds: HeatMap, *, alone: bool) -> None:
        announce("announcer", odds_in_words(self._locale.t, odds))
        self._stage.refit()
        if alone and self._stage.viewport.tile < _READABLE_FIGURES:
            last = self._session.play.moves[-1]
            self._stage.close_in([odds.nearest_figure((last.x, last.y))])

    def _count_odds(self, then: Callable[[HeatMap], object] = lambda _: None) -> None:
        game = self._loss.before if self._loss else self._session.play.position
        self._telling, self._recount = self._telling or AdvicePages([_NO_HINT]), None

        def counted(odds: HeatMap | None) -> None:
            self._set_odds(odds)
            if odds:
                then(odds)
            else:
                self._show(AdvicePages([plain("hint.odds_unknown" if game else "hint.first")]))

        if game is None:
            counted(None)
            return
        self._counting.start(counting_odds(game), counted)
        if self._counting.busy and self._odds is None:
            self._draw()

    def _set_odds(self, odds: HeatMap | None) -> None:
        self._counting.cancel()
        if self._recount:
            self._recount.cancel()
        self._odds, self._recount = odds, None
        draw_odds(self._stage.view, self._locale.t, odds)
        self._draw()

    def _draw(self) -> None:
        if self._telling:
            advice = self._telling.page
            played = {self._loss.played: "played"} if self._loss and self._odds else {}
            self._stage.point_out(advice._replace(marks=played | advice.marks))
            self._draw_card(advice)

    def _draw_card(self, advice: Advice) -> None:
        t, card = self._locale.t, self._region.element
        # It never shrinks while open, or the board would move under the player's finger.
        card.style.minHeight = f"{card.getBoundingClientRect().height}px"
        card.hidden = False
        close = tool(t("action.close"), "close", self.close, id="coach-close")
        only_odds = self._odds is not None and advice is _NO_HINT
        if advice is _NO_HINT and self._counting.busy:
            advice = _WORKING
        text = not only_odds and h("p", h("span", in_markup(t, advice, self._open_lesson)))
        legend = self._odds and odds_legend(t, self._odds)
        odds = button(
            t("hint.odds"),
            self.odds,
            id="coach-odds",
            data_layer=True,
            aria_pressed=aria_bool(self._odds_are_on),
            disabled=self._session.play.position is None,
        )
        buttons = actions(self._onward(), self._second_button(), odds, close)
        self._region.show(h("div.advice", text, legend), buttons)

    def _onward(self) -> Content:
        t, telling = self._locale.t, self._telling
        if telling and not telling.is_over:
            leading = "loss.what_was_known" if self._loss else "hint.more"
            label = t(leading if telling.is_leading else "hint.next_step")
            return button(label, partial(self._turn, telling.go_on), "primary", id="coach-on")
        if self._loss:
            return button(t("action.back"), self.close, "primary", id="coach-on", data_layer=True)
        return button(t("bar.hint"), self.hint, "primary", "bulb", id="coach-on", data_layer=True)

    def _second_button(self) -> Content:
        t, telling = self._locale.t, self._telling
        if telling is None:
            return None
        if telling.has_earlier_steps:
            earlier = partial(self._turn, telling.go_to_earlier_steps)
            return button(t("hint.earlier"), earlier, id="coach-second", data_layer=True)
        has_answer = telling.is_leading or telling.page is _NO_HINT
        answer = partial(self.hint, at_once=True)
        return not self._loss and button(
            t("hint.answer"), answer, id="coach-second", disabled=not has_answer
        )
