"""The card that gives hints and the odds, and that shows why a game was lost."""

import asyncio
from typing import Any

from engine import Move
from engine.grid import Cell
from ui.browser.board.stage import Stage
from ui.browser.panels.heat_map import draw_odds, odds_in_words, odds_legend
from ui.browser.platform.dom import Listeners, announce, aria_bool, by_id, document
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.game.session import Session
from ui.kit.device import TimeSource
from ui.kit.markup import Content, h
from ui.kit.tasks import in_slices, later, spawn
from ui.kit.widgets import actions, button, tool
from ui.learn.advice import Advice, plain
from ui.learn.help import Help
from ui.learn.hints import advise
from ui.learn.loss import Loss
from ui.learn.odds import Odds, odds_of

# Moves in quick succession are counted for once.
_RECOUNT_AFTER_MS = 30
# On smaller tiles the marks of a proof cannot be told apart.
_READABLE_TILE = 24
_READABLE_FIGURES = 16
_NO_HINT = plain("hint.again")


class Coach:
    def __init__(
        self, session: Session, help_desk: Help, stage: Stage, locale: Locale, time: TimeSource
    ) -> None:
        self._time = time
        self._session = session
        self._help = help_desk
        self._stage = stage
        self._locale = locale
        self._region = Region(by_id("coach"), Listeners())
        self._steps: list[Advice] = []
        self._step = 0
        # What happened in a loss, where that comes before what could have been known.
        self._opening: Advice | None = None
        self._weighing: asyncio.Task[None] | None = None
        self._loss: Loss | None = None
        # The odds, while they are on show.
        self._odds: Odds | None = None
        self._told: set[Cell | None] = set()
        self._recount: asyncio.Handle | None = None
        session.replaced.connect(self._forget_game)
        session.finished.connect(lambda _: self.close())
        session.moved.connect(self._moved)
        locale.changed.connect(self._draw)
        Listeners().on_key(document, self._key_down)

    def hint(self) -> None:
        self._help.ask(self._hint)

    def odds(self) -> None:
        """Show the odds or hide them, with or without a hint."""
        if self._odds and self._steps == [_NO_HINT]:
            self.close()
        elif self._odds:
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
        self._opening = loss.what_happened(self._locale.risk)
        known = loss.what_was_known(self._locale.risk)
        if self._opening:
            self._show([self._opening, *known], 0)
        else:
            self._show(known)
        self._region.element.querySelector("button").focus()

    def close(self) -> None:
        self._stop_weighing()
        if not self._steps:
            return
        stage, card = self._stage, self._region.element
        had_focus = card.matches(":focus-within")
        if self._loss:
            stage.view.paint(stage.game)
            by_id("result").hidden = self._session.play.status != "lost"
        self._steps, self._loss, self._opening = [], None, None
        self._set_odds(None)
        for attribute in ("data-mark", "data-tag"):
            stage.view.decorate(attribute, {})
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

    def _hint(self) -> None:
        self._stop_weighing()
        work = advise(self._session.play.game, self._locale.risk, self._told)

        async def weigh() -> None:
            self._tell(await in_slices(work, self._time))

        try:
            next(work)
        except StopIteration as at_once:
            self._tell(at_once.value)
        else:
            self._show([plain("hint.weighing")])
            self._weighing = spawn(weigh())

    def _tell(self, steps: list[Advice]) -> None:
        self._told.add(steps[-1].cell)
        self._show(steps)

    def _stop_weighing(self) -> None:
        if self._weighing:
            self._weighing.cancel()
            self._weighing = None

    def _show(self, steps: list[Advice], step: int = -1) -> None:
        self._steps, self._step = steps, step % len(steps)
        self._draw()
        stage, advice, t = self._stage, self._steps[self._step], self._locale.t
        announce("announcer", " ".join(map(t.say, advice.sentences)))
        if advice.cell:
            stage.close_in(advice.marks, _READABLE_TILE)
            stage.view.move_cursor(advice.cell)
            if stage.element.matches(":focus-within"):
                stage.view.focus_cursor()

    def _moved(self, _: Move, changed: int) -> None:
        if self._steps and changed:
            self._stop_weighing()
            self._steps, self._step = [_NO_HINT], 0
            self._draw()
            if self._odds and self._recount is None:
                self._recount = later(_RECOUNT_AFTER_MS, self._count_odds)

    def _show_odds(self) -> None:
        alone = not self._steps
        self._count_odds()
        if self._odds is None:
            return
        announce("announcer", odds_in_words(self._locale.t, self._odds))
        self._stage.refit()
        if alone and self._stage.viewport.tile < _READABLE_FIGURES:
            last = self._session.play.moves[-1]
            self._stage.close_in([self._odds.nearest_figure((last.x, last.y))], _READABLE_TILE)

    def _count_odds(self) -> None:
        game = self._loss.before if self._loss else self._session.play.game
        odds = odds_of(game) if game else None
        self._steps = self._steps or [_NO_HINT]
        self._step %= len(self._steps)
        self._set_odds(odds)
        if odds is None:
            self._show([plain("hint.odds_unknown" if game else "hint.first")])

    def _set_odds(self, odds: Odds | None) -> None:
        if self._recount:
            self._recount.cancel()
        self._odds, self._recount = odds, None
        draw_odds(self._stage.view, self._locale.t, odds)
        self._draw()

    def _draw(self) -> None:
        if not self._steps:
            return
        t, advice, card = self._locale.t, self._steps[self._step], self._region.element
        played = {self._loss.played: "played"} if self._loss and self._odds else {}
        self._stage.view.decorate("data-mark", played | advice.marks)
        self._stage.view.decorate("data-tag", advice.tags)
        # It never shrinks while open, or the board would move under the player's finger.
        card.style.minHeight = f"{card.offsetHeight}px"
        card.hidden = False
        close = tool(t("action.close"), "close", self.close, id="coach-close")
        only_odds = self._odds is not None and advice is _NO_HINT
        text = not only_odds and h("p", " ".join(map(t.say, advice.sentences)))
        legend = self._odds and odds_legend(t, self._odds)
        self._region.show(h("div.advice", text, legend), actions(self._buttons(), close))

    def _buttons(self) -> Content:
        t, steps, step = self._locale.t, self._steps, self._step
        first = 1 if self._opening else 0
        if step < len(steps) - 1:
            # From what happened it goes straight to the conclusion, as a hint does.
            label, to = (
                ("hint.next_step", step + 1) if step >= first else ("loss.what_was_known", -1)
            )
            onward = button(t(label), lambda: self._show(steps, to), "primary", id="coach-on")
        elif self._loss:
            onward = button(t("action.back"), self.close, "primary", id="coach-on", data_layer=True)
        else:
            onward = button(
                t("bar.hint"), self.hint, "primary", "bulb", id="coach-on", data_layer=True
            )
        has_earlier = first < step == len(steps) - 1
        why = has_earlier and button(t("hint.earlier"), lambda: self._show(steps, first))
        odds = button(
            t("hint.odds"),
            self.odds,
            id="coach-odds",
            data_layer=True,
            aria_pressed=aria_bool(self._odds is not None),
            disabled=self._session.play.game is None,
        )
        return onward, why, odds
