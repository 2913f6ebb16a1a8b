"""The speed player's figures beside the board. In play it shows nothing of the hidden board."""

import asyncio

from ui.browser.platform.dom import Listeners, by_id
from ui.browser.platform.locale import Locale
from ui.browser.platform.region import Region
from ui.game.play import Play
from ui.game.session import Session
from ui.kit.markup import Content, h
from ui.kit.tasks import later
from ui.records.record import Record
from ui.records.recorder import Recorder
from ui.records.sitting import Sitting
from ui.settings import Settings

# Not a multiple of ten, so that the last digit runs too.
_TICK_MS = 73
_NONE = "–"


class SidePanel:
    def __init__(
        self,
        session: Session,
        recorder: Recorder,
        sitting: Sitting,
        settings: Settings,
        locale: Locale,
    ) -> None:
        self._session = session
        self._sitting = sitting
        self._settings = settings
        self._locale = locale
        self._region = Region(by_id("panel"), Listeners())
        self._ended: Record | None = None
        self._tick: asyncio.TimerHandle | None = None
        for signal in (session.replaced, session.changed, locale.changed):
            signal.connect(self._draw)
        settings.changed.connect(lambda _: self._draw())
        session.moved.connect(lambda *_: self._draw_running())
        recorder.finished.connect(self._finished)
        recorder.recorded.connect(lambda _, result: self._count(result.record))

    def _finished(self, _: Play, record: Record) -> None:
        self._ended = record
        self._draw()

    def _count(self, record: Record) -> None:
        self._sitting.add(record)
        self._draw()

    def _draw(self) -> None:
        if not self._settings.side_panel:
            return
        t, play = self._locale.t, self._session.play
        totals = self._sitting.totals(play.setup.mode)
        this_sitting: dict[str, Content] = {
            t("panel.games"): totals.games,
            t("panel.wins"): totals.wins,
            t("panel.best"): self._time(totals.best_ms),
            t("panel.mean"): self._time(totals.mean_ms),
        }
        running: dict[str, Content] = {
            t("numbers.time"): h("span", id="panel-time"),
            t("numbers.clicks"): h("span", id="panel-clicks"),
        }
        ended = self._ended if self._ended and self._ended.game_id == play.id else None
        self._region.show(
            _pairs(running),
            h("h2", t("panel.sitting")),
            _pairs(this_sitting),
            ended and (h("h2", t("panel.last_game")), _pairs(self._at_the_end(ended))),
        )
        self._draw_running()

    def _at_the_end(self, record: Record) -> dict[str, Content]:
        t, locale, speed, efficiency = self._locale.t, self._locale, record.speed, record.efficiency
        figures: dict[str, Content] = {
            t("numbers.bbbv"): f"{record.bbbv_solved}/{record.bbbv}",
            t("numbers.speed"): _NONE if speed is None else locale.number(speed, 2),
            t("numbers.efficiency"): _NONE if efficiency is None else locale.percent(efficiency),
        }
        if not record.won:
            figures[t("panel.estimate")] = self._time(record.estimated_ms)
        return figures

    def _draw_running(self) -> None:
        if self._tick:
            self._tick.cancel()
            self._tick = None
        if self._settings.side_panel:
            play = self._session.play
            by_id("panel-time").textContent = self._time(play.clock.elapsed)
            by_id("panel-clicks").textContent = play.own_moves
            if play.clock.running:
                self._tick = later(_TICK_MS, self._draw_running)

    def _time(self, milliseconds: int | None) -> str:
        return _NONE if milliseconds is None else self._locale.duration(milliseconds)


def _pairs(figures: dict[str, Content]) -> Content:
    return h("dl.pairs", (h("div", h("dt", name), h("dd", v)) for name, v in figures.items()))
