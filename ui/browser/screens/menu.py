"""The way to every other screen."""

from functools import partial

import js

from ui.browser.dialog import Screen
from ui.markup import Content, h, icon


class MenuScreen(Screen):
    title = "menu.title"

    def body(self) -> Content:
        entries = {
            "statistics": "chart",
            "guide": "help",
            "settings": "settings",
        }
        if not js.matchMedia("(display-mode: standalone)").matches:
            entries["install"] = "download"
        entries["about"] = "info"
        return h("div.menu", (self._entry(name, symbol) for name, symbol in entries.items()))

    def _entry(self, name: str, symbol: str) -> Content:
        label = h("span", self.t(f"{name}.title"))
        return h("button", icon(symbol), label, on_click=partial(self._go, name))

    def _go(self, name: str) -> None:
        self.close()
        self.app.open(name)
