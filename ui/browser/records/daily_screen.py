"""Today's board, and a calendar of the earlier ones."""

from datetime import date
from functools import partial

from ui.browser.kit.daily_parts import SYMBOLS, daily_status
from ui.browser.kit.records_screen import RecordsScreen
from ui.browser.navigator import App, Navigator
from ui.game.boards.daily import daily_setup
from ui.game.feedback.wording import daily_name
from ui.game.kinds import DAILY, penalty_seconds
from ui.kit.dates import date_now, follow_date
from ui.kit.device import TimeSource
from ui.kit.markup import Content, h, icon
from ui.kit.widgets import actions, button, caption, problem, table, tool, unreadable
from ui.online.sync.schedule import Sync
from ui.records.history.history import History
from ui.records.record import Record
from ui.records.statistics.daily_calendar import add_months, how_solved, weeks_of
from ui.records.statistics.daily_standing import DailyStanding

_A_MONDAY = date(2024, 1, 1)


class DailyScreen(RecordsScreen):
    title = "daily.title"

    def __init__(
        self, go: Navigator, history: History, sync: Sync | None, time: TimeSource
    ) -> None:
        super().__init__(go, history, sync)
        self._time = time
        self._standing = DailyStanding([], date_now(time))
        self._month = self._standing.today.replace(day=1)

    def opened(self) -> None:
        super().opened()
        self.run(follow_date(self._time, self._show_date))

    async def read(self) -> None:
        games = await self.history.records(DAILY.mode)
        self._standing = DailyStanding(games, self._standing.today)

    def body(self) -> Content:
        """Today's board can be played before the history is read, and even if it cannot be."""
        t, standing = self.t, self._standing
        today, done = standing.today.isoformat(), standing.todays
        title = t.say(daily_name(today))
        facts = [t(f"grade.{daily_setup(today).spec.grade}")]
        facts += [] if self.failed else [self._status(today)]
        play = button(
            t("daily.again" if done else "daily.play"),
            self.go.play_daily,
            "" if done else "primary",
        )
        share = done and button(t("share.title"), partial(self._share, done), "primary", "share")
        streak = h("strong.cheer", icon("flame"), daily_status(t, standing))
        return (
            self.sync_report.part(),
            self.reading.part(),
            h(
                "div.streak-row",
                caption(title, " · ".join(facts)),
                bool(standing.streak) and streak,
            ),
            actions(play, share),
            problem("records-problem"),
            unreadable(t, self.reload) if self.failed else h("section", self._calendar()),
            h("p.note", t("daily.rule", seconds=penalty_seconds(1)), " ", t("daily.note")),
        )

    async def _share(self, record: Record) -> None:
        if game := await self.in_full(record):
            self.go.challenge(game)

    def _show_date(self, today: date) -> None:
        if today != self._standing.today:
            self._standing = DailyStanding(self._standing.games, today)
            self._month = today.replace(day=1)
            self.redraw()

    def _calendar(self) -> Content:
        t, day_text = self.t, self.locale.day
        month = day_text(self._month.isoformat(), month="long", year="numeric")
        names = [day_text(str(day), weekday="short") for day in weeks_of(_A_MONDAY)[0]]
        weeks = (
            h("tr", (h("td", self._day(day) if day else None) for day in week))
            for week in weeks_of(self._month)
        )
        last = add_months(self._month, 1) > self._standing.today
        return (
            h(
                "div.pager",
                tool(t("daily.earlier"), "back", partial(self._turn, -1), id="daily-earlier"),
                h("h3", month, aria_live="polite"),
                tool(
                    t("daily.later"),
                    "forward",
                    partial(self._turn, 1),
                    disabled=last,
                    id="daily-later",
                ),
            ),
            table(month, names, weeks, "calendar"),
            self._legend(),
        )

    def _legend(self) -> Content:
        month = self._month.isoformat()[:7]
        shown = {how_solved(r) for day, r in self._standing.solved.items() if day.startswith(month)}
        entries = (
            h("span", icon(symbol), self.t(f"daily.legend.{how}"))
            for how, symbol in SYMBOLS.items()
            if how in shown
        )
        return bool(shown) and h("p.note.legend", entries)

    def _day(self, day: date) -> Content:
        name = day.isoformat()
        record = self._standing.solved.get(name)
        how = how_solved(record) if record else None
        return h(
            f"button.{how}" if how else "button",
            day.day,
            how and icon(SYMBOLS[how]),
            aria_label=f"{self.locale.day(name, dateStyle='long')}: {self._status(name)}",
            aria_current="date" if day == self._standing.today else None,
            disabled=day > self._standing.today,
            on_click=partial(self.go.play_daily, name),
        )

    def _status(self, day: str) -> str:
        if (record := self._standing.solved.get(day)) is None:
            return self.t("daily.unsolved")
        return self.t(f"daily.{how_solved(record)}", time=self.locale.duration(record.time_ms))

    def _turn(self, months: int) -> None:
        self._month = add_months(self._month, months)
        self.redraw()


def build(app: App) -> DailyScreen:
    parts = app.parts
    return DailyScreen(app.go, parts.history, app.sync, parts.platform)
