"""The card that gives hints, and that shows why a game was lost."""

import asyncio

from engine import Move
from engine.grid import Cell
from ui.browser.board.stage import Stage
from ui.browser.platform.dom import Listeners, aria_bool, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.game.session import Session
from ui.kit.markup import Content, h
from ui.kit.tasks import later
from ui.kit.widgets import actions, button, tool
from ui.learn.advice import Advice, advise, odds_labels, plain
from ui.learn.help import Help
from ui.learn.loss import Loss

# Moves in quick succession are counted for once.
_RECOUNT_AFTER_MS = 30
# On smaller tiles the marks of a proof cannot be told apart.
_READABLE_TILE = 24


class Coach:
    def __init__(self, session: Session, help_desk: Help, stage: Stage, locale: Locale) -> None:
        self._session = session
        self._help = help_desk
        self._stage = stage
        self._locale = locale
        self._region = Region(by_id("coach"), Listeners())
        self._steps: list[Advice] = []
        self._step = 0
        self._loss: Loss | None = None
        self._overlay = False
        self._fit_on_close = False
        self._told: set[Cell | None] = set()
        self._recount: asyncio.TimerHandle | None = None
        session.replaced.connect(self._forget_game)
        session.finished.connect(lambda _: self.close())
        session.moved.connect(self._moved)
        locale.changed.connect(self._draw)

    def hint(self) -> None:
        self._help.ask(self._hint)

    def explain(self, loss: Loss) -> None:
        """Put back the position before the fatal move, with what could be known in it."""
        self._loss = loss
        by_id("result").hidden = True
        self._stage.view.paint(loss.before)
        self._show(loss.demonstration(self._locale.risk))
        self._region.element.querySelector("button").focus()

    def close(self) -> None:
        if not self._steps:
            return
        stage, card = self._stage, self._region.element
        had_focus = card.matches(":focus-within")
        if self._loss:
            stage.view.paint(stage.game)
            by_id("result").hidden = self._session.play.status != "lost"
        self._steps, self._loss, self._overlay = [], None, False
        for attribute in ("data-mark", "data-tag", "data-odds", "aria-description"):
            stage.view.decorate(attribute, {})
        if self._fit_on_close:
            self._fit_on_close = False
            stage.fit()
        card.hidden = True
        card.style.minHeight = ""
        self._region.show()
        if had_focus:
            stage.view.focus_cursor()

    def _forget_game(self) -> None:
        self._told.clear()
        # The game that is now on show has a view of its own.
        self._fit_on_close = False
        self.close()

    def _hint(self) -> None:
        steps = advise(self._session.play.game, self._locale.risk, self._told)
        self._told.add(steps[-1].cell)
        self._show(steps)

    def _show(self, steps: list[Advice], step: int = -1) -> None:
        self._steps, self._step = steps, step % len(steps)
        self._draw()
        stage, advice, t = self._stage, self._steps[self._step], self._locale.t
        by_id("announcer").textContent = " ".join(map(t.say, advice.sentences))
        if advice.cell:
            stage.refit()
            fitted = not stage.viewport.zoomed
            if stage.viewport.close_in(advice.cell, _READABLE_TILE):
                self._fit_on_close |= fitted
            stage.reveal(advice.cell)
            stage.view.move_cursor(advice.cell)
            if stage.element.matches(":focus-within"):
                stage.view.focus_cursor()

    def _moved(self, _: Move, changed: int) -> None:
        if self._steps and changed:
            self._steps, self._step = [plain("hint.again")], 0
            self._draw()
            if self._overlay and self._recount is None:
                self._recount = later(_RECOUNT_AFTER_MS, self._draw_odds)

    def _ask_for_overlay(self) -> None:
        if self._loss:
            self._toggle_overlay()
        else:
            self._help.ask(self._toggle_overlay)

    def _toggle_overlay(self) -> None:
        self._overlay = not self._overlay
        self._draw()
        self._draw_odds()

    def _draw_odds(self) -> None:
        self._recount = None
        game = self._loss.before if self._loss else self._session.play.game
        labels = odds_labels(game) if self._overlay and game else {}
        if labels is None:
            self._overlay, labels = False, {}
            self._show([plain("hint.odds_unknown")])
        t, view = self._locale.t, self._stage.view
        view.decorate("data-odds", labels)
        spoken = {
            percent: t("hint.odds_of_cell", percent=percent) for percent in {*labels.values()}
        }
        view.decorate("aria-description", {cell: spoken[labels[cell]] for cell in labels})

    def _draw(self) -> None:
        if not self._steps:
            return
        t, advice, card = self._locale.t, self._steps[self._step], self._region.element
        self._stage.view.decorate("data-mark", advice.marks)
        self._stage.view.decorate("data-tag", advice.tags)
        # It never shrinks while open, or the board would move under the player's finger.
        card.style.minHeight = f"{card.offsetHeight}px"
        card.hidden = False
        close = tool(t("action.close"), "close", self.close, id="coach-close")
        text = h("p", " ".join(map(t.say, advice.sentences)))
        self._region.show(text, actions(self._buttons(), close))

    def _buttons(self) -> Content:
        t, steps, step = self._locale.t, self._steps, self._step
        if step < len(steps) - 1:
            onward = button(
                t("hint.next_step"), lambda: self._show(steps, step + 1), "primary", id="coach-on"
            )
        elif self._loss:
            onward = button(t("action.back"), self.close, "primary", id="coach-on")
        else:
            onward = button(t("bar.hint"), self.hint, "primary", "bulb", id="coach-on")
        why = 0 < step == len(steps) - 1 and button(t("hint.why"), lambda: self._show(steps, 0))
        odds = button(
            t("hint.odds"),
            self._ask_for_overlay,
            id="coach-odds",
            aria_pressed=aria_bool(self._overlay),
            disabled=self._session.play.game is None,
        )
        return onward, why, odds
