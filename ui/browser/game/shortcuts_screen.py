"""The list of keys."""

from ui.browser.kit.screen import Screen
from ui.browser.navigator import App
from ui.kit.markup import Content, h
from ui.kit.translation import Translator

_KEYS = {
    "move": "← ↑ → ↓",
    "open": "{space} Enter",
    "flag": "F",
    "chord": "C",
    "new_game": "F2",
    "next_game": "{space}",
    "same_board": "R",
    "undo": "Ctrl+Z",
    "levels": "1 2 3",
    "mode": "M",
    "pause": "P",
    "hint": "H",
    "odds": "O",
    "zoom": "+ − 0",
    "list": "?",
}


def key_list(t: Translator) -> Content:
    def row(name: str, keys: str) -> Content:
        caps = (h("kbd", key) for key in keys.format(space=t("keys.space")).split())
        return h("div", h("dt", caps), h("dd", t(f"keys.{name}")))

    return h("p.note", t("keys.aim")), h("dl.keys", map(row, _KEYS, _KEYS.values()))


class ShortcutsScreen(Screen):
    title = "keys.title"

    def body(self) -> Content:
        return key_list(self.t)


def build(app: App) -> ShortcutsScreen:
    return ShortcutsScreen(app.go)
