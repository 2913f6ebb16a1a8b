"""The things to do after a game that its card has no room for."""

from collections.abc import Sequence

from ui.browser.kit.menu_button import menu_button
from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.kit.markup import Content, h
from ui.kit.widgets import Action


class MoreScreen(Screen):
    title = "bar.game"
    style = "main-menu"

    def __init__(self, go: Navigator, choices: Sequence[Action]) -> None:
        super().__init__(go)
        self._choices = choices

    def body(self) -> Content:
        return h("div.menu", (menu_button(self, choice) for choice in self._choices))


def build(app: App, choices: Sequence[Action]) -> MoreScreen:
    return MoreScreen(app.go, choices)
