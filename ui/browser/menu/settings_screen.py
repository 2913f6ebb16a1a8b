"""The Settings screen, and the way to Backup, Install and About."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import js

from ui.browser.kit.screen import Screen
from ui.browser.navigator import App, Navigator
from ui.kit.markup import Content, h
from ui.kit.widgets import actions, button, caption, choice, section, select, switch
from ui.records.replays.name_languages import ENCODINGS
from ui.settings import CHOICES, RANGES, Settings

# A slider's step and unit.
_SLIDERS = {"hold_ms": (25, "unit.milliseconds"), "tile_size": (2, "unit.pixels")}


class SettingsScreen(Screen):
    title = "settings.title"

    def __init__(self, go: Navigator, settings: Settings) -> None:
        super().__init__(go)
        self._settings = settings

    def opened(self) -> None:
        # A backup that is imported from here can bring settings.
        self.listeners.until_closed(self.dialogs.closed.connect(self.redraw))

    def body(self) -> Content:
        t, go = self.t, self.go
        offered = self.locale.languages
        languages = {code: h("span", name, lang=code) for code, name in offered.items()}
        installed = js.matchMedia("(display-mode: standalone)").matches
        return (
            section(
                t("settings.look"),
                self._choice("theme"),
                self._choice("skin"),
                self._choice("language", {"system": t("settings.language.system"), **languages}),
                self._slider("tile_size"),
                self._switch("dim_finished"),
                self._choice("performance"),
                h("p.note", t("settings.performance.note")),
            ),
            section(
                t("settings.controls"),
                self._switch("flag_mode"),
                self._choice("hand"),
                self._slider("hold_ms"),
                map(self._switch, ("tap_chords", "auto_flag", "question_marks", "zoom_buttons")),
            ),
            section(
                t("settings.speed"),
                map(self._switch, ("side_panel", "click_restarts", "hint_answers")),
            ),
            section(t("settings.feedback"), map(self._switch, ("sound", "haptics"))),
            section(
                t("settings.app"),
                self._name_language(),
                actions(
                    button(t("data.title"), go.backup, symbol="archive"),
                    not installed and button(t("install.title"), go.install, symbol="download"),
                    button(t("about.title"), go.about, symbol="info"),
                ),
            ),
        )

    def _name_language(self) -> Content:
        """It is offered only once an import has asked for it."""
        t, chosen = self.t, self._settings.name_encoding
        options = {encoding: t(f"names.{encoding}") for encoding in ENCODINGS}
        choose = partial(self._settings.set, "name_encoding")
        return chosen in options and select(t("names.setting"), options, chosen, choose)

    def _choice(self, name: str, options: Mapping[Any, Content] | None = None) -> Content:
        settings = self._settings
        options = options or {value: self.t(f"settings.{name}.{value}") for value in CHOICES[name]}
        label = self.t(f"settings.{name}")
        return choice(name, label, options, getattr(settings, name), partial(settings.set, name))

    def _switch(self, name: str) -> Content:
        settings, key = self._settings, f"settings.{name}"
        note = self.t(f"{key}.note") if f"{key}.note" in self.t else None
        on = getattr(settings, name)
        return switch(self.t(key), note, on, partial(settings.set, name), name=name)

    def _slider(self, name: str) -> Content:
        step, unit = _SLIDERS[name]

        def reading() -> str:
            return self.t(unit, value=getattr(self._settings, name))

        def slid(value: str) -> None:
            self._settings.set(name, int(value))
            self.region.update(f"{name}-reading", reading())

        slider = h(
            "input",
            type="range",
            name=name,
            min=RANGES[name][0],
            max=RANGES[name][-1],
            step=step,
            value=getattr(self._settings, name),
            on_input=slid,
        )
        shown = h("span", reading(), id=f"{name}-reading")
        return h("label.setting", caption(self.t(f"settings.{name}"), shown), slider)


def build(app: App) -> SettingsScreen:
    return SettingsScreen(app.go, app.parts.settings)
