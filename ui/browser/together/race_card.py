"""The card under the board in a race. It keeps one height until the game is over."""

import asyncio
from contextlib import suppress
from functools import partial

from engine import measure
from engine.metrics import Metrics
from ui.browser.board.stage import Stage
from ui.browser.navigator import Navigator
from ui.browser.platform.dom import Listeners, announce, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.browser.together.race_outcome import race_outcome
from ui.game.play import Play
from ui.game.session import Session
from ui.kit.markup import Content, h
from ui.kit.tasks import later, spawn
from ui.kit.widgets import actions, button
from ui.records.finished_game import FinishedGame
from ui.records.record import Record
from ui.records.recorder import Recorder
from ui.storage.database import StorageError
from ui.together.ghost import Ghost
from ui.together.race_links import Race, race_of, starting_time
from ui.together.race_words import feat, gap, send_label, shown_name, verdict, word_on
from ui.together.racing import Racing
from ui.together.rivals import as_ghost

_TICK_MS = 100
# The clock on the page shows whole seconds.
_NOTICEABLE_MS = 1000


class RaceCard:
    def __init__(
        self,
        session: Session,
        recorder: Recorder,
        racing: Racing,
        stage: Stage,
        locale: Locale,
        go: Navigator,
    ) -> None:
        self._stage = stage
        self._session = session
        self._racing = racing
        self._locale = locale
        self._go = go
        self._region = Region(by_id("race"), Listeners())
        self._race: Race | None = None
        self._metrics: Metrics | None = None
        # This game once it is over, and a game on the same board that was over before it.
        self._ended: FinishedGame | None = None
        self._earlier: FinishedGame | None = None
        self._tick: asyncio.Handle | None = None
        session.replaced.connect(self._take_game)
        session.changed.connect(self._draw_progress)
        session.moved.connect(self._after_move)
        recorder.finished.connect(self._end)
        # After the move's own announcement, which knows only of the board.
        session.finished.connect(lambda _: self._announce_verdict())
        # By now it is known whether the board had been seen before.
        recorder.recorded.connect(lambda play, result: self._end(play, result.record))
        locale.changed.connect(self._draw)
        self._take_game()

    def _take_game(self) -> None:
        play = self._session.play
        if self._region.element.matches(":focus-within"):
            self._stage.view.focus_cursor()
        self._race, self._ended, self._earlier = race_of(play.setup), None, None
        self._metrics = measure(play.game.board) if self._race and play.game else None
        self._draw()
        if self._metrics:
            spawn(self._find_earlier(play))

    async def _find_earlier(self, play: Play) -> None:
        with suppress(StorageError):
            earlier = await self._racing.earlier_game(play)
            if earlier and play is self._session.play:
                self._earlier = earlier
                self._draw()

    def _after_move(self, *_: object) -> None:
        # The first move starts the timer that redraws the progress. Later moves draw nothing.
        if self._tick is None:
            self._draw_progress()

    def _end(self, play: Play, record: Record) -> None:
        if self._race and play is self._session.play:
            self._ended = FinishedGame(record, play.log)
            self._draw()

    def _announce_verdict(self) -> None:
        locale, rival = self._locale, self._race and self._race.rival
        if rival and self._ended:
            own = as_ghost(self._ended)
            words = verdict(rival, own, locale.duration, locale.percent, other_is_you=True)
            announce("announcer", locale.t.say(words))

    def _draw(self) -> None:
        race, t = self._race, self._locale.t
        self._region.element.hidden = race is None
        if race is None:
            self._region.show()
        elif self._ended:
            self._region.show(self._ending(race.rival, self._ended))
        elif race.rival:
            self._region.show(self._running(race, race.rival))
        else:
            send = self._earlier and self._send_button(self._earlier, None, "link")
            words = t("race.time_set" if send else "race.set_a_time")
            self._region.show(h("div.line", h("p", words), send))
        self._draw_progress()

    def _running(self, race: Race, rival: Ghost) -> Content:
        t, locale, setup = self._locale.t, self._locale, self._session.play.setup
        title = t.say(feat("race.did", rival, locale.duration, locale.percent))
        other = race.answered or self._earlier
        see_result = other and h(
            "button.link",
            t("race.see_result"),
            type="button",
            on_click=partial(self._go.race_result, rival, other),
        )
        notes = [t(word_on(rival))]
        if rival.eased and not rival.own:
            notes.append(t("race.rival_eased"))
        if (look_ms := starting_time(setup)) >= _NOTICEABLE_MS:
            notes.append(t("race.starting_time", time=locale.duration(look_ms)))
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
        t, setup = self._locale.t, self._session.play.setup
        return (
            race_outcome(self._locale, rival, as_ghost(game), other_is_you=True)
            if rival
            else h("p", t("race.time_set")),
            actions(
                self._send_button(game, rival, "button.primary"),
                button(t("race.rematch"), partial(self._racing.rematch, setup), symbol="restart"),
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
        play, rival = self._session.play, self._race and self._race.rival
        if not rival or self._ended:
            return
        solved = self._metrics.solved(play.game.opened) if self._metrics and play.game else 0
        elapsed = play.clock.elapsed
        by_id("race-own").value = solved
        by_id("race-rival").value = rival.solved_at(elapsed)
        if play.own_moves:
            words = gap(rival.lead_over(solved, elapsed), partial(self._locale.number, digits=1))
            by_id("race-gap").textContent = self._locale.t.say(words)
            by_id("race-gap").dataset.gap = words.key.removeprefix("race.")
        if play.clock.running:
            self._tick = later(_TICK_MS, self._draw_progress)
