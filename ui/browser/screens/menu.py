"""The way to every other screen."""

from functools import partial

import js

from ui.browser.screens.dialog import Screen
from ui.kit.markup import Content, h, icon


class MenuScreen(Screen):
    title = "menu.title"

    def body(self) -> Content:
        entries = {"daily": "calendar", "statistics": "chart", "history": "history"}
        if ranked := self.app.ranked:
            account = ranked.account
            entries["leaderboards"] = "trophy"
            entries["account" if account.key else "join"] = "user"
            if account.key or ranked.waiting or ranked.answers:
                entries["outbox"] = "upload"
            if account.profile and account.profile.get("moderator"):
                entries["admin"] = "shield"
        entries |= {"guide": "help", "settings": "settings", "data": "archive"}
        if not js.matchMedia("(display-mode: standalone)").matches:
            entries["install"] = "download"
        entries["about"] = "info"
        return h("div.menu", (self._entry(name, symbol) for name, symbol in entries.items()))

    def _entry(self, name: str, symbol: str) -> Content:
        waiting = len(self.app.ranked.waiting) if name == "outbox" and self.app.ranked else 0
        label = h("span", self.t(f"{name}.title")), bool(waiting) and h("span.badge", waiting)
        return h("button", icon(symbol), label, on_click=partial(self._go, name))

    def _go(self, name: str) -> None:
        self.close()
        self.app.open(name)
