"""Statistics and charts for each level and mode."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from engine import LEVELS
from ui.browser.navigator import Navigator
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.history_rows import value_title
from ui.browser.screens.records import RecordsScreen
from ui.game.presentation import mode_title
from ui.game.replacements import Replacement
from ui.kit.charts import line_chart, scatter_chart, share_chart
from ui.kit.markup import Content, h
from ui.kit.widgets import figures, or_dash, problem, section, select, table, tool
from ui.learn.judgements import Judgements
from ui.online.sync.schedule import Sync
from ui.records.history import Career, History
from ui.records.listing import OWN, level_order, player_of
from ui.records.record import Record
from ui.records.statistics import (
    CAUSES,
    RECENT_GAMES,
    Summary,
    recent_means,
    summarise,
    summarise_imported,
)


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
        self._mode = self._own_mode = mode
        self._player = OWN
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
        archives: dict[str, list[Record]] = {}
        for record in records:
            if record.kind.from_file:
                archives.setdefault(player_of(record), []).append(record)
        if self._player not in archives:
            self._player = OWN
        if self._player == OWN:
            modes, summary = self._own_summary(records, abandoned)
        else:
            modes, summary = self._imported_summary(archives[self._player])
        players = {name: value_title(t, "player", name) for name in (OWN, *sorted(archives))}
        totals = {
            "played": number(summary.played),
            "won": number(summary.won),
            "win_rate": or_dash(summary.win_rate, self.locale.percent),
        }
        if self._player == OWN:
            totals["streak"] = number(summary.streak)
            totals["longest_streak"] = number(summary.longest_streak)
        if summary.abandoned:
            totals["abandoned"] = number(summary.abandoned)
        return (
            h(
                "div.filters",
                select(
                    t("statistics.mode"),
                    {m: mode_title(t, m) for m in modes},
                    self._mode,
                    self._choose,
                ),
                bool(archives)
                and select(t("history.column.player"), players, self._player, self._choose_player),
            ),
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

    def _own_summary(
        self, records: list[Record], abandoned: list[Replacement]
    ) -> tuple[list[str], Summary]:
        """The modes to choose from, and the summary of the chosen one."""
        played = {record.mode for record in records if record.counts}
        played |= {game.mode for game in abandoned}
        summary = summarise(
            [record for record in records if record.mode == self._mode],
            [game for game in abandoned if game.mode == self._mode],
            self._causes,
        )
        return [*LEVELS, *sorted(played), self._mode], summary

    def _imported_summary(self, archive: list[Record]) -> tuple[list[str], Summary]:
        levels = Counter(record.level for record in archive)
        if self._mode not in levels:
            [(self._mode, _)] = levels.most_common(1)
        games = (record for record in archive if record.level == self._mode)
        return sorted(levels, key=level_order), summarise_imported(games)

    def _choose_player(self, player: str) -> None:
        self._player = player
        if player == OWN:
            self._mode = self._own_mode
        self.redraw()

    def _choose(self, mode: str) -> None:
        self._mode = mode
        if self._player == OWN:
            self._own_mode = mode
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
                scatter_chart(
                    t("statistics.times"),
                    self._series(times, min),
                    lambda ms: locale.duration(int(ms)),
                    span,
                ),
                scatter_chart(
                    t("statistics.speeds"),
                    self._series(speeds, max),
                    partial(locale.number, digits=2),
                    span,
                ),
            ]
        if summary.played > 1:
            title, span = t("statistics.recent_rate", count=RECENT_GAMES), self._span(summary.games)
            charts.append(
                line_chart(title, summary.recent_win_rates(), locale.percent, span, (0, 1))
            )
        if summary.losses:
            causes = [cause for cause in CAUSES if summary.losses[cause] or cause == "bad_luck"]
            counts = {t(f"cause.{cause}"): summary.losses[cause] for cause in causes}
            charts.append(share_chart(t("statistics.losses"), counts, locale.number))
        return charts

    def _series(
        self, values: Sequence[float], better: Callable[[float, float], float]
    ) -> dict[str, tuple[str, Sequence[float]]]:
        t = self.t
        return {
            "each": (t("statistics.each"), values),
            "trend": (t("statistics.trend", count=RECENT_GAMES), recent_means(values)),
            "best": (t("statistics.best_so_far"), [*accumulate(values, better)]),
        }

    def _span(self, records: list[Record]) -> tuple[str, str]:
        return self.locale.date(records[0].ended), self.locale.date(records[-1].ended)
