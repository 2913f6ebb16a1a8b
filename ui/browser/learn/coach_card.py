"""Draws the coach: its card, and its marks and odds on the board."""

from functools import partial
from typing import Any

from engine.grid import Cell
from ui.browser.board.heat_map_view import draw_heat_map, heat_map_in_words, heat_map_legend
from ui.browser.board.stage import Stage
from ui.browser.navigator import App
from ui.browser.platform.dom import Listeners, announce, aria_bool, by_id, document
from ui.browser.platform.locale import Locale
from ui.browser.platform.progress import foreground_task
from ui.browser.platform.region import Region
from ui.kit.markup import h
from ui.kit.widgets import action_button, actions, tool
from ui.learn.advice.advice import Advice
from ui.learn.advice.advice_pages import OpenLesson, in_markup, in_speech
from ui.learn.coach.coach import Card, Coach
from ui.learn.coach.heat_map import HeatMap
from ui.learn.coach.live_game import coach_of
from ui.learn.coach.loss import Loss

# On smaller tiles the odds cannot be read.
_READABLE_TILE = 16


class CoachCard:
    def __init__(self, coach: Coach, stage: Stage, locale: Locale, open_lesson: OpenLesson) -> None:
        self.coach = coach
        self._stage = stage
        self._locale = locale
        self._open_lesson = open_lesson
        self._region = Region(by_id("coach"), Listeners())
        coach.changed.connect(self._draw)
        coach.began.connect(self._make_room)
        coach.turned.connect(self._present)
        coach.heat_map_changed.connect(self._draw_heat_map)
        coach.odds_given.connect(self._present_odds)
        coach.closed.connect(self._hide)
        locale.changed.connect(self._translate)
        Listeners().on_key(document, self._key_down)

    def explain(self, loss: Loss) -> None:
        """The card takes the result's place. The stage's controls still see the lost game."""
        by_id("result").hidden = True
        self.coach.explain(loss)
        self._stage.view.paint(self.coach.position)
        by_id("coach-on").focus()

    def _key_down(self, event: Any) -> None:
        if event.key == "Escape" and not document.querySelector("dialog"):
            self.coach.close()

    def _make_room(self, cards: list[Card]) -> None:
        """Take the height of the longest at once, so that no press moves a button."""
        for card in cards:
            self._draw_card(card)

    def _present(self, advice: Advice) -> None:
        announce("announcer", in_speech(self._locale.t, advice))
        self._stage.bring_into_view(advice)

    def _present_odds(self, heat_map: HeatMap, figures: list[Cell]) -> None:
        announce("announcer", heat_map_in_words(self._locale.t, heat_map))
        self._stage.refit()
        viewport = self._stage.viewport
        if figures and (viewport.tile < _READABLE_TILE or not any(map(viewport.shows, figures))):
            self._stage.close_in(figures[:1])

    def _translate(self) -> None:
        if card := self.coach.card:
            self._draw_heat_map(card.heat_map)
            self._draw()

    def _draw(self) -> None:
        if card := self.coach.card:
            self._stage.point_out(self.coach.pointing_at)
            self._draw_card(card)

    def _draw_heat_map(self, heat_map: HeatMap | None) -> None:
        draw_heat_map(self._stage.view, self._locale.t, heat_map)

    def _draw_card(self, card: Card) -> None:
        t, element = self._locale.t, self._region.element
        # It never shrinks while open, or the board would move under the player's finger.
        element.style.minHeight = f"{element.getBoundingClientRect().height}px"
        element.hidden = False
        text = card.advice and h("p", h("span", in_markup(t, card.advice, self._open_lesson)))
        pressed = aria_bool(card.odds_are_on)
        self._region.show(
            h("div.advice", text, card.heat_map and heat_map_legend(t, card.heat_map)),
            actions(
                action_button(t, card.main_button, "primary", id="coach-on"),
                action_button(t, card.second_button, id="coach-second"),
                action_button(t, card.odds_button, id="coach-odds", aria_pressed=pressed),
                tool(t("action.close"), "close", self.coach.close, id="coach-close"),
            ),
        )

    def _hide(self, was_on_a_loss: bool) -> None:
        stage, element = self._stage, self._region.element
        had_focus = element.matches(":focus-within")
        if was_on_a_loss:
            stage.repaint(position := self.coach.position)
            by_id("result").hidden = not (position and position.status == "lost")
        stage.point_out(None)
        stage.return_zoom()
        element.hidden = True
        element.style.minHeight = ""
        self._region.show()
        if had_focus:
            stage.view.focus_cursor()


def build(app: App, stage: Stage) -> CoachCard:
    """The card of the live game."""
    session, locale, go = app.parts.session, app.dialogs.locale, app.go
    new_task = partial(foreground_task, locale, measured=False)
    confirm = partial(go.confirm, "give_up", {})
    coach = coach_of(session, stage.settings, locale.risk, new_task, confirm)
    coach.helped.connect(app.parts.shown_answers().add)
    return CoachCard(coach, stage, locale, go.lesson)
