"""The card under the board in a race. It keeps one height, and gives way to the result's."""

import asyncio
from functools import partial

from ui.browser.board.stage import Stage
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import Listeners, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.game.session import Session
from ui.kit.markup import Content, Handler, h
from ui.kit.tasks import later
from ui.together.current_race import CurrentRace
from ui.together.ghost import Ghost
from ui.together.race_words import feat, gap, send_label, shown_name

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

    def _draw(self) -> None:
        current, t, element = self._current, self._locale.t, self._region.element
        element.hidden = current.race is None or self._session.play.over
        if element.hidden:
            self._region.show()
        elif current.rival:
            self._region.show(self._running(current.rival))
        elif current.earlier:
            send = _link(t(send_label(None)), partial(self._go.send_result, current.earlier, None))
            self._region.show(h("div.line", h("p", t("race.time_set")), send))
        else:
            self._region.show(h("div.line", h("p", t("race.set_a_time"))))
        self._draw_progress()

    def _running(self, rival: Ghost) -> Content:
        t, locale, other = self._locale.t, self._locale, self._current.already_raced_by
        title = t.say(feat("race.did", rival, locale.duration, locale.percent))
        see_result = other and _link(
            t("race.see_result"), partial(self._go.race_result, rival, other)
        )
        return (
            h("div.line", h("h2", title), see_result),
            h(
                "div.lanes",
                h("label", t("race.you"), for_="race-own"),
                h("progress", id="race-own", max=rival.bbbv),
                h("label", h("bdi", shown_name(t, rival)), for_="race-rival"),
                h("progress", id="race-rival", max=rival.bbbv),
                h("b", id="race-gap"),
            ),
        )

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


def _link(label: str, follow: Handler) -> Content:
    return h("button.link", label, type="button", on_click=follow)
