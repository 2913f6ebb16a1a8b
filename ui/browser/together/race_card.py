"""The card under the board in a race. It keeps one height until the game is over."""

import asyncio
from functools import partial

from ui.browser.board.stage import Stage
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import Listeners, announce, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.browser.together.race_outcome import race_outcome
from ui.game.session import Session
from ui.kit.markup import Content, h
from ui.kit.tasks import later
from ui.kit.widgets import actions, button
from ui.records.finished_game import FinishedGame
from ui.together.current_race import CurrentRace
from ui.together.ghost import Ghost
from ui.together.race_links import starting_time
from ui.together.race_words import feat, fine_print, gap, send_label, shown_name, verdict
from ui.together.rivals import as_ghost

_TICK_MS = 100


class RaceCard:
    def __init__(
        self, current: CurrentRace, session: Session, stage: Stage, locale: Locale, go: Navigator
    ) -> None:
        self._current = current
        self._session = session
        self._stage = stage
        self._locale = locale
        self._go = go
        self._region = Region(by_id("race"), Listeners())
        self._tick: asyncio.Handle | None = None
        current.replaced.connect(self._take_game)
        current.changed.connect(self._draw)
        session.changed.connect(self._draw_progress)
        session.moved.connect(self._after_move)
        # After the move's own announcement, which knows only of the board.
        session.finished.connect(lambda _: self._announce_verdict())
        locale.changed.connect(self._draw)
        self._draw()

    def _take_game(self) -> None:
        if self._region.element.matches(":focus-within"):
            self._stage.view.focus_cursor()
        self._draw()

    def _after_move(self, *_: object) -> None:
        # The first move starts the timer that redraws the progress. Later moves draw nothing.
        if self._tick is None:
            self._draw_progress()

    def _announce_verdict(self) -> None:
        locale, rival = self._locale, self._current.rival
        if rival and self._current.ended:
            own = as_ghost(self._current.ended)
            words = verdict(rival, own, locale.duration, locale.percent, other_is_you=True)
            announce("announcer", locale.t.say(words))

    def _draw(self) -> None:
        current, t = self._current, self._locale.t
        self._region.element.hidden = current.race is None
        if current.race is None:
            self._region.show()
        elif current.ended:
            self._region.show(self._ending(current.rival, current.ended))
        elif current.rival:
            self._region.show(self._running(current.rival))
        else:
            send = current.earlier and self._send_button(current.earlier, None, "link")
            words = t("race.time_set" if send else "race.set_a_time")
            self._region.show(h("div.line", h("p", words), send))
        self._draw_progress()

    def _running(self, rival: Ghost) -> Content:
        t, locale, setup = self._locale.t, self._locale, self._session.play.setup
        title = t.say(feat("race.did", rival, locale.duration, locale.percent))
        other = self._current.already_raced_by
        see_result = other and h(
            "button.link",
            t("race.see_result"),
            type="button",
            on_click=partial(self._go.race_result, rival, other),
        )
        notes = map(t.say, fine_print(rival, starting_time(setup), locale.duration))
        return (
            h("h2", title),
            h(
                "div.lanes",
                h("label", t("race.you"), for_="race-own"),
                h("progress", id="race-own", max=rival.bbbv),
                h("label", h("bdi", shown_name(t, rival)), for_="race-rival"),
                h("progress", id="race-rival", max=rival.bbbv),
                h("b", id="race-gap"),
            ),
            h("div.line.note", h("p", " ".join(notes)), see_result),
        )

    def _ending(self, rival: Ghost | None, game: FinishedGame) -> Content:
        t = self._locale.t
        return (
            race_outcome(self._locale, rival, as_ghost(game), other_is_you=True)
            if rival
            else h("p", t("race.time_set")),
            actions(
                self._send_button(game, rival, "button.primary"),
                button(t("race.rematch"), self._current.rematch, symbol="restart"),
            ),
        )

    def _send_button(self, game: FinishedGame, rival: Ghost | None, style: str) -> Content:
        label = self._locale.t(send_label(rival))
        send = partial(self._go.send_result, game, rival)
        return h(f"button.{style}", label, type="button", on_click=send)

    def _draw_progress(self) -> None:
        if self._tick:
            self._tick.cancel()
            self._tick = None
        if (lanes := self._current.lanes()) is None:
            return
        play = self._session.play
        by_id("race-own").value = lanes.own
        by_id("race-rival").value = lanes.rival
        if play.own_moves:
            words = gap(lanes.lead_ms, partial(self._locale.number, digits=1))
            by_id("race-gap").textContent = self._locale.t.say(words)
            by_id("race-gap").dataset.gap = words.key.removeprefix("race.")
        if play.clock.running:
            self._tick = later(_TICK_MS, self._draw_progress)
