"""Statistics and charts for each level and mode."""

from functools import partial

from engine import LEVELS
from ui.browser.navigator import Navigator
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.records import RecordsScreen
from ui.game.presentation import mode_title
from ui.kit.charts import bar_chart, line_chart, share_chart
from ui.kit.markup import Content, h
from ui.kit.widgets import figures, or_dash, problem, section, select, table, tool
from ui.learn.judgements import Judgements
from ui.online.sync.schedule import Sync
from ui.records.history import Career, History
from ui.records.record import Record
from ui.records.statistics import CAUSES, RECENT_GAMES, Summary, summarise


class StatisticsScreen(RecordsScreen):
    title = "statistics.title"
    address = "statistics"
    style = "tall wide broad statistics"

    def __init__(
        self,
        dialogs: Dialogs,
        go: Navigator,
        history: History,
        sync: Sync | None,
        judgements: Judgements,
        mode: str,
    ) -> None:
        super().__init__(dialogs, go, history, sync)
        self._judgements = judgements
        self._mode = mode
        self._career = Career([], [])
        self._causes: dict[str, str] = {}

    async def read(self) -> None:
        self._career = await self.history.career()
        self._causes = await self._judgements.known()

    async def after_drawing(self) -> None:
        if await self._judgements.fill_in(self._career.records, self._causes):
            self.redraw()

    def contents(self) -> Content:
        t, number, (records, abandoned) = self.t, self.locale.number, self._career
        played = {record.mode for record in records if record.counts}
        played |= {game.mode for game in abandoned}
        modes = {mode: mode_title(t, mode) for mode in (*LEVELS, *sorted(played), self._mode)}
        summary = summarise(
            [record for record in records if record.mode == self._mode],
            [game for game in abandoned if game.mode == self._mode],
            self._causes,
        )
        rate = or_dash(summary.win_rate, self.locale.percent)
        totals = {
            "played": number(summary.played),
            "won": number(summary.won),
            "win_rate": rate,
            "streak": number(summary.streak),
            "longest_streak": number(summary.longest_streak),
        }
        if summary.abandoned:
            totals["abandoned"] = number(summary.abandoned)
        return (
            select(t("statistics.mode"), modes, self._mode, self._choose),
            figures({t(f"statistics.{name}"): value for name, value in totals.items()}),
            problem("records-problem"),
            h(
                "div.side-by-side",
                bool(summary.timed) and self._best_times(summary),
                h("div.charts", self._charts(summary))
                if summary.games
                else h("p.empty", t("statistics.empty")),
            ),
        )

    def _choose(self, mode: str) -> None:
        self._mode = mode
        self.redraw()

    def _best_times(self, summary: Summary) -> Content:
        t, locale = self.t, self.locale

        def row(place: int, record: Record) -> Content:
            time = locale.duration(record.time_ms)
            watch = tool(t("replay.watch_by", name=time), "play", partial(self.watch, record))
            return h(
                "tr", (h("td", cell) for cell in (place, locale.date(record.ended), time, watch))
            )

        headings = [
            t("leaderboards.rank"),
            t("statistics.date"),
            t("numbers.time"),
            t("replay.title"),
        ]
        rows = (row(place, record) for place, record in enumerate(summary.best, 1))
        return section(t("statistics.best"), table(t("statistics.best"), headings, rows, "ranking"))

    def _charts(self, summary: Summary) -> list[Content]:
        t, locale = self.t, self.locale
        charts: list[Content] = []
        wins = [record for record in summary.timed if record.time_ms]
        if len(wins) > 1:
            times = [record.time_ms for record in wins]
            speeds = [record.speed or 0 for record in wins]
            span = self._span(wins)
            charts += [
                line_chart(t("statistics.times"), times, lambda ms: locale.duration(int(ms)), span),
                line_chart(t("statistics.speeds"), speeds, partial(locale.number, digits=2), span),
            ]
        if summary.played > 1:
            title, span = t("statistics.recent_rate", count=RECENT_GAMES), self._span(summary.games)
            charts.append(
                line_chart(title, summary.recent_win_rates(), locale.percent, span, (0, 1))
            )
            if summary.streaks:
                charts.append(bar_chart(t("statistics.streaks"), summary.streaks, span))
        if summary.losses:
            causes = [cause for cause in CAUSES if summary.losses[cause] or cause == "bad_luck"]
            counts = {t(f"cause.{cause}"): summary.losses[cause] for cause in causes}
            charts.append(share_chart(t("statistics.losses"), counts, locale.number))
        return charts

    def _span(self, records: list[Record]) -> tuple[str, str]:
        return self.locale.date(records[0].ended), self.locale.date(records[-1].ended)
