"""The analysis board's menu, and its answer to a position of today's daily."""

from ui.browser.kit.menu_button import menu_button
from ui.browser.kit.screen import Screen
from ui.browser.navigator import Navigator
from ui.kit.markup import Content, h
from ui.kit.widgets import Action, actions, button


class MoreScreen(Screen):
    title = "analysis.more"
    style = "main-menu"

    def __init__(self, go: Navigator, choices: list[Action]) -> None:
        super().__init__(go)
        self._choices = choices

    def body(self) -> Content:
        costs = any(choice.label == "analysis.from_game" for choice in self._choices)
        return (
            h("div.menu", (menu_button(self, choice) for choice in self._choices)),
            costs and h("p.note", self.t("analysis.from_game.note")),
        )


class SpoilerScreen(Screen):
    title = "daily.title"

    def body(self) -> Content:
        t = self.t
        play = button(t("analysis.daily.play"), self.go.play_daily, "primary")
        return h("p", f"{t('analysis.daily')} {t('analysis.daily.text')}"), actions(play)
