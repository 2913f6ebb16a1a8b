"""The way to every other screen, with what is used daily first."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ui.browser.game_tools import GameTools
from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.browser.platform.dom import has_mouse
from ui.browser.platform.service_worker import ServiceWorker
from ui.game.kinds import DAILY
from ui.game.session import Session
from ui.kit.dates import date_now, follow_date
from ui.kit.device import TimeSource
from ui.kit.markup import Content, h, icon
from ui.online.connection import Connection
from ui.online.menu_entries import AccountEntry, account_entries
from ui.records.history.history import History
from ui.records.statistics.daily_calendar import solved_days
from ui.storage.database import StorageError


class _Entry(NamedTuple):
    title: str
    symbol: str
    open: Callable[[], None]
    badge: Content = None
    described_by: str | None = None


class MenuScreen(Screen):
    title = "menu.title"
    style = "main-menu"

    def __init__(
        self,
        go: Navigator,
        tools: GameTools,
        session: Session,
        history: History,
        time: TimeSource,
        connection: Connection | None,
        worker: ServiceWorker,
    ) -> None:
        super().__init__(go)
        self._tools = tools
        self._session = session
        self._history = history
        self._time = time
        self._connection = connection
        self._worker = worker
        self._solved: set[str] | None = None

    def opened(self) -> None:
        self.run(self._look_at_today())
        self.listeners.until_closed(self._worker.changed.connect(self._draw_offline_state))

    def body(self) -> Content:
        groups = self._daily(), self._this_game(), self._the_rest()
        return (
            (h("div.menu", map(self._button, entries)) for entries in groups),
            h("p.note", self._offline_state(), id="offline-state", role="status"),
        )

    def _offline_state(self) -> Content:
        state = self._worker.offline
        key = "install.insecure" if state == "insecure" else f"offline.{state}"
        return icon("check" if state == "ready" else "info"), self.t(key)

    def _draw_offline_state(self) -> None:
        self.region.update("offline-state", self._offline_state())

    async def _look_at_today(self) -> None:
        with suppress(StorageError):
            self._solved = set(solved_days(await self._history.records(DAILY.mode)))
            await follow_date(self._time, lambda _: self._draw_badge())

    def _draw_badge(self) -> None:
        self.region.update("daily-badge", self._daily_badge())

    def _daily_badge(self) -> Content:
        today = date_now(self._time).isoformat()
        unsolved = self._solved is not None and today not in self._solved
        return unsolved and h("span.badge", self.t("menu.unsolved"))

    def _daily(self) -> Iterator[_Entry]:
        go, t = self.go, self.t
        # The badge describes the entry, and leaves its name as it is.
        badge = h("span", self._daily_badge(), id="daily-badge", aria_hidden="true")
        yield _Entry(t("daily.title"), "calendar", go.daily, badge, "daily-badge")
        yield _Entry(t("train.daily"), "target", go.todays_training)
        yield _Entry(t("train.title"), "book", go.train)
        yield _Entry(t("statistics.title"), "chart", go.statistics)
        yield _Entry(t("history.title"), "history", go.history)
        if self._connection:
            yield _Entry(t("leaderboards.title"), "trophy", go.leaderboards)

    def _this_game(self) -> Iterator[_Entry]:
        t, tools = self.t, self._tools
        yield _Entry(t("share.title"), "share", tools.share)
        if not self._session.play.over:
            yield _Entry(t("hint.odds"), "percent", tools.odds)
        yield _Entry(t("bar.zoom_in"), "plus", partial(tools.zoom_by, 1))
        yield _Entry(t("bar.zoom_out"), "minus", partial(tools.zoom_by, -1))

    def _the_rest(self) -> Iterator[_Entry]:
        go, t = self.go, self.t
        if self._connection:
            account, outbox = self._connection.account, self._connection.outbox
            waiting = bool(outbox.waiting) and h("span.badge", len(outbox.waiting))
            entries: dict[AccountEntry, _Entry] = {
                "account": _Entry(t("account.title"), "user", go.account),
                "join": _Entry(t("join.title"), "user", go.join),
                "outbox": _Entry(t("outbox.title"), "upload", go.outbox, waiting),
                "admin": _Entry(t("admin.title"), "shield", go.admin),
            }
            yield from (entries[name] for name in account_entries(account, outbox))
        yield _Entry(t("guide.title"), "help", go.guide)
        if has_mouse():
            yield _Entry(t("keys.title"), "keyboard", go.shortcuts)
        yield _Entry(t("settings.title"), "settings", go.settings)

    def _button(self, entry: _Entry) -> Content:
        def choose() -> None:
            self.close()
            entry.open()

        content = icon(entry.symbol), h("span", entry.title), entry.badge
        return h("button", content, aria_describedby=entry.described_by, on_click=choose)


def build(app: App) -> MenuScreen:
    parts = app.parts
    return MenuScreen(
        app.go,
        app.tools,
        parts.session,
        parts.history,
        parts.platform,
        parts.connection,
        app.worker,
    )
