"""Statistics for each level and mode."""

from typing import TYPE_CHECKING

from engine import LEVELS
from ui.browser.dialog import Screen
from ui.history import Record
from ui.markup import Content, h
from ui.presentation import mode_title
from ui.setup import mode_name
from ui.statistics import summarise
from ui.widgets import figures, section, select, table

if TYPE_CHECKING:
    from ui.browser.app import App


class StatisticsScreen(Screen):
    title = "statistics.title"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._mode = mode_name(app.session.play.setup.spec)
        self._records: list[Record] = []

    def opened(self) -> None:
        self.run(self._load())

    async def _load(self) -> None:
        self._records = await self.app.history.records()
        self.redraw()

    def _choose(self, mode: str) -> None:
        self._mode = mode
        self.redraw()

    def body(self) -> Content:
        t, locale = self.t, self.locale
        specs = [*LEVELS.values(), self.app.session.play.setup.spec]
        specs += [record.full_spec() for record in self._records]
        modes = {mode_name(spec): mode_title(t, spec) for spec in specs}
        summary = summarise(record for record in self._records if record.mode == self._mode)
        rows = (
            h(
                "tr",
                h("td", place),
                h("td", locale.duration(best.time_ms)),
                h("td", locale.date(best.ended)),
            )
            for place, best in enumerate(summary.best, 1)
        )
        return (
            select(t("statistics.mode"), modes, self._mode, self._choose),
            figures({t("statistics.played"): summary.played, t("statistics.won"): summary.won}),
            section(t("statistics.best"), table(t("statistics.best"), ["#", "a", "b"], rows)),
        )
