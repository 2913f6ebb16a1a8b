"""Today's board, and a calendar of the earlier ones."""

from datetime import date
from functools import partial

from ui.browser.kit.records_screen import RecordsScreen
from ui.browser.navigator import App, Navigator
from ui.game.boards.daily import daily_setup
from ui.game.kinds import DAILY
from ui.game.switcher import Switcher
from ui.kit.dates import date_now, follow_date
from ui.kit.device import TimeSource
from ui.kit.markup import Content, h, icon
from ui.kit.widgets import actions, button, caption, problem, table, tool, unreadable
from ui.online.sync.schedule import Sync
from ui.records.history.history import History
from ui.records.record import Record
from ui.records.statistics.daily_calendar import (
    HowSolved,
    add_months,
    days_in_a_row,
    how_solved,
    solved_days,
    weeks_of,
)

_A_MONDAY = date(2024, 1, 1)
_SYMBOLS: dict[HowSolved, str] = {
    "solved": "check",
    "second_try": "restart",
    "helped": "bulb",
    "caught_up": "history",
    "early": "clock",
}


class DailyScreen(RecordsScreen):
    title = "daily.title"

    def __init__(
        self,
        go: Navigator,
        history: History,
        sync: Sync | None,
        switcher: Switcher,
        time: TimeSource,
    ) -> None:
        super().__init__(go, history, sync)
        self._switcher = switcher
        self._time = time
        self._today = date_now(time)
        self._month = self._today.replace(day=1)
        self._solved: dict[str, Record] = {}

    def opened(self) -> None:
        super().opened()
        self.run(follow_date(self._time, self._show_date))

    async def read(self) -> None:
        self._solved = solved_days(await self.history.records(DAILY.mode))

    def body(self) -> Content:
        """Today's board can be played before the history is read, and even if it cannot be."""
        t, today = self.t, self._today.isoformat()
        record = self._solved.get(today)
        done = record if record and record.on_its_day else None
        facts = [t(f"grade.{daily_setup(today).spec.grade}")]
        facts += [] if self.failed else [self._status(today)]
        if streak := days_in_a_row(self._solved, self._today):
            facts.append(t("daily.streak", count=streak))
        play = button(
            t("daily.again" if done else "daily.play"),
            lambda: self._play(date_now(self._time).isoformat()),
            "" if done else "primary",
        )
        share = done and button(t("share.title"), partial(self._share, done), "primary", "share")
        return (
            self.sync_report.part(),
            self.reading.part(),
            caption(self.locale.day(today, dateStyle="full"), " · ".join(facts)),
            actions(play, share),
            problem("records-problem"),
            unreadable(t, self.reload) if self.failed else h("section", self._calendar()),
            h("p.note", t("daily.note")),
        )

    async def _share(self, record: Record) -> None:
        if game := await self.in_full(record):
            self.go.challenge(game)

    def _show_date(self, today: date) -> None:
        if today != self._today:
            self._today, self._month = today, today.replace(day=1)
            self.redraw()

    def _calendar(self) -> Content:
        t, day_text = self.t, self.locale.day
        month = day_text(self._month.isoformat(), month="long", year="numeric")
        names = [day_text(str(day), weekday="short") for day in weeks_of(_A_MONDAY)[0]]
        weeks = (
            h("tr", (h("td", self._day(day) if day else None) for day in week))
            for week in weeks_of(self._month)
        )
        last = add_months(self._month, 1) > self._today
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
        shown = {how_solved(r) for day, r in self._solved.items() if day.startswith(month)}
        entries = (
            h("span", icon(symbol), self.t(f"daily.legend.{how}"))
            for how, symbol in _SYMBOLS.items()
            if how in shown
        )
        return bool(shown) and h("p.note.legend", entries)

    def _day(self, day: date) -> Content:
        name = day.isoformat()
        record = self._solved.get(name)
        how = how_solved(record) if record else None
        return h(
            f"button.{how}" if how else "button",
            day.day,
            how and icon(_SYMBOLS[how]),
            aria_label=f"{self.locale.day(name, dateStyle='long')}: {self._status(name)}",
            aria_current="date" if day == self._today else None,
            disabled=day > self._today,
            on_click=partial(self._play, name),
        )

    def _status(self, day: str) -> str:
        if (record := self._solved.get(day)) is None:
            return self.t("daily.unsolved")
        return self.t(f"daily.{how_solved(record)}", time=self.locale.duration(record.time_ms))

    def _turn(self, months: int) -> None:
        self._month = add_months(self._month, months)
        self.redraw()

    def _play(self, day: str) -> None:
        self._switcher.switch(daily_setup(day))
        self.dialogs.close_all()


def build(app: App) -> DailyScreen:
    parts = app.parts
    return DailyScreen(app.go, parts.history, app.sync, parts.switcher, parts.platform)
