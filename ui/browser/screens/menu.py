"""The way to every other screen."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import js

from ui.browser.navigator import Navigator
from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.dialog import Screen
from ui.kit.markup import Content, h, icon
from ui.online.connection import Connection


class _Entry(NamedTuple):
    title: str
    symbol: str
    open: Callable[[], None]
    badge: int = 0


class MenuScreen(Screen):
    title = "menu.title"

    def __init__(self, dialogs: Dialogs, go: Navigator, connection: Connection | None) -> None:
        super().__init__(dialogs)
        self.go = go
        self._connection = connection

    def body(self) -> Content:
        return h("div.menu", map(self._button, self._entries()))

    def _entries(self) -> Iterator[_Entry]:
        go, t = self.go, self.t
        yield _Entry(t("daily.title"), "calendar", go.daily)
        yield _Entry(t("statistics.title"), "chart", go.statistics)
        yield _Entry(t("history.title"), "history", go.history)
        if self._connection:
            account, outbox = self._connection.account, self._connection.outbox
            yield _Entry(t("leaderboards.title"), "trophy", go.leaderboards)
            if account.key:
                yield _Entry(t("account.title"), "user", go.account)
            else:
                yield _Entry(t("join.title"), "user", go.join)
            if account.key or outbox.waiting or outbox.answers:
                yield _Entry(t("outbox.title"), "upload", go.outbox, len(outbox.waiting))
            if account.profile and account.profile.get("moderator"):
                yield _Entry(t("admin.title"), "shield", go.admin)
        yield _Entry(t("guide.title"), "help", go.guide)
        yield _Entry(t("settings.title"), "settings", go.settings)
        yield _Entry(t("data.title"), "archive", go.backup)
        if not js.matchMedia("(display-mode: standalone)").matches:
            yield _Entry(t("install.title"), "download", go.install)
        yield _Entry(t("about.title"), "info", go.about)

    def _button(self, entry: _Entry) -> Content:
        def choose() -> None:
            self.close()
            entry.open()

        badge = bool(entry.badge) and h("span.badge", entry.badge)
        return h("button", icon(entry.symbol), h("span", entry.title), badge, on_click=choose)
