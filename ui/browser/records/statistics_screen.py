"""Statistics and charts for each level and mode."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from ui.browser.kit.records_screen import RecordsScreen
from ui.browser.navigator import App, Navigator
from ui.browser.records.history_rows import value_title
from ui.game.feedback.wording import mode_title
from ui.kit.charts import line_chart, scatter_chart, share_chart
from ui.kit.markup import Content, h
from ui.kit.widgets import figures, or_dash, problem, section, select, table, tool
from ui.learn.coach.judgements import Judgements
from ui.online.sync.schedule import Sync
from ui.records.history.history import History
from ui.records.record import OWN, Record
from ui.records.statistics.figures import CAUSES, RECENT_GAMES, Series, Statistics, Summary
from ui.records.statistics.selection import Selection


class StatisticsScreen(RecordsScreen):
    title = "statistics.title"
    style = "tall wide broad statistics"

    def __init__(
        self, go: Navigator, history: History, sync: Sync | None, judgements: Judgements, mode: str
    ) -> None:
        super().__init__(go, history, sync)
        self._judgements = judgements
        self._chosen = Selection(mode)
        self._figures = Statistics()

    async def read(self) -> None:
        self._figures = await self.history.statistics()
        self._chosen.take(self._figures)

    async def after_drawing(self) -> None:
        # Redraw only once, at the end, as a redraw would close an open drop-down list.
        if await self._judgements.fill_in(self._figures.own_games):
            await self.read()
            self.redraw()

    def contents(self) -> Content:
        t, number = self.t, self.locale.number
        archives, summary = self._chosen.archives, self._chosen.summary()
        players = {name: value_title(t, "player", name) for name in (OWN, *archives)}
        totals = {
            "played": number(summary.played),
            "won": number(summary.won),
            "win_rate": or_dash(summary.win_rate, self.locale.percent),
        }
        if self._chosen.player == OWN:
            totals["streak"] = number(summary.streak)
            totals["longest_streak"] = number(summary.longest_streak)
        if summary.abandoned:
            totals["abandoned"] = number(summary.abandoned)
        return (
            h(
                "div.filters",
                select(
                    t("statistics.mode"),
                    {m: mode_title(t, m) for m in self._chosen.modes},
                    self._chosen.mode,
                    self._choose,
                ),
                bool(archives)
                and select(
                    t("history.column.player"), players, self._chosen.player, self._choose_player
                ),
            ),
            figures({t(f"statistics.{name}"): value for name, value in totals.items()}),
            problem("records-problem"),
            h(
                "div.side-by-side",
                bool(summary.best) and self._best_times(summary),
                h("div.charts", self._charts(summary))
                if summary.played
                else h("p.empty", t("statistics.empty")),
            ),
        )

    def _choose_player(self, player: str) -> None:
        self._chosen.choose_player(player)
        self.redraw()

    def _choose(self, mode: str) -> None:
        self._chosen.choose_mode(mode)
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
        if summary.times.count > 1:
            charts += [
                self._scatter("times", summary.times, min, lambda ms: locale.duration(int(ms))),
                self._scatter("speeds", summary.speeds, max, lambda v: locale.number(v, digits=2)),
            ]
        if summary.played > 1:
            title, outcomes = t("statistics.recent_rate", count=RECENT_GAMES), summary.outcomes
            charts.append(
                line_chart(title, outcomes.trend, locale.percent, self._span(outcomes), (0, 1))
            )
        if any(summary.losses.values()):
            causes = [cause for cause in CAUSES if summary.losses[cause] or cause == "bad_luck"]
            counts = {t(f"cause.{cause}"): summary.losses[cause] for cause in causes}
            charts.append(share_chart(t("statistics.losses"), counts, locale.number))
        return charts

    def _scatter(
        self,
        name: str,
        series: Series,
        better: Callable[[float, float], float],
        text: Callable[[float], str],
    ) -> Content:
        t = self.t
        labels = {
            "each": t("statistics.each"),
            "trend": t("statistics.trend", count=RECENT_GAMES),
            "best": t("statistics.best_so_far"),
        }
        extremes = series.lows, series.highs
        lines = series.trend, [*accumulate(map(better, *extremes), better)]
        title = t(f"statistics.{name}")
        return scatter_chart(title, extremes, lines, labels, text, self._span(series))

    def _span(self, series: Series) -> tuple[str, str]:
        return self.locale.date(series.first), self.locale.date(series.last)


def build(app: App) -> StatisticsScreen:
    parts, mode = app.parts, app.parts.session.play.setup.mode
    return StatisticsScreen(app.go, parts.history, app.sync, parts.judgements, mode)
