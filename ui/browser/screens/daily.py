"""Today's board, and a calendar of the earlier ones."""

from datetime import date
from functools import partial

from ui.browser.navigator import Navigator
from ui.browser.panels.sharing import share_daily
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.dialog import Screen
from ui.game.daily import daily_setup
from ui.game.kinds import DAILY
from ui.game.session import Session
from ui.kit.device import TimeSource
from ui.kit.markup import Content, h, icon
from ui.kit.widgets import actions, button, caption, table, tool
from ui.records.calendar import add_months, days_in_a_row, solved_days, weeks_of
from ui.records.history import History, Record

_A_MONDAY = date(2024, 1, 1)


class DailyScreen(Screen):
    title = "daily.title"

    def __init__(
        self, dialogs: Dialogs, go: Navigator, history: History, session: Session, time: TimeSource
    ) -> None:
        super().__init__(dialogs)
        self.go = go
        self.history = history
        self._session = session
        self._today = time.day_of(time.wall())
        self._month = self._today.replace(day=1)
        self._solved: dict[str, Record] = {}

    def opened(self) -> None:
        self.run(self._load())

    async def _load(self) -> None:
        self._solved = solved_days(await self.history.records(DAILY.mode))
        self.redraw()

    def body(self) -> Content:
        t, today = self.t, self._today.isoformat()
        record = self._solved.get(today)
        facts = [t(f"grade.{daily_setup(today).spec.grade}"), self._status(today)]
        if streak := days_in_a_row(self._solved, self._today):
            facts.append(t("daily.streak", count=streak))
        play = button(
            t("daily.again" if record else "daily.play"),
            partial(self._play, today),
            "" if record else "primary",
        )
        share = record and button(
            t("share.title"), partial(share_daily, self.go, self.locale, record), "primary", "share"
        )
        return (
            caption(self.locale.day(today, dateStyle="full"), " · ".join(facts)),
            actions(play, share),
            h("section", self._calendar()),
            h("p.note", t("daily.note")),
        )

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
        )

    def _day(self, day: date) -> Content:
        name = day.isoformat()
        record = self._solved.get(name)
        style = "" if record is None else ".solved" if record.timed else ".helped"
        return h(
            f"button{style}",
            day.day,
            record and icon("check" if record.timed else "bulb"),
            aria_label=f"{self.locale.day(name, dateStyle='long')}: {self._status(name)}",
            aria_current="date" if day == self._today else None,
            disabled=day > self._today,
            on_click=partial(self._play, name),
        )

    def _status(self, day: str) -> str:
        if (record := self._solved.get(day)) is None:
            return self.t("daily.unsolved")
        key = "daily.solved" if record.timed else "daily.helped"
        return self.t(key, time=self.locale.duration(record.time_ms))

    def _turn(self, months: int) -> None:
        self._month = add_months(self._month, months)
        self.redraw()

    def _play(self, day: str) -> None:
        self._session.switch(daily_setup(day))
        self.dialogs.close_all()
