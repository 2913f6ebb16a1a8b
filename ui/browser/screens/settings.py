"""The Settings screen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from ui.browser.platform.dialogs import Dialogs
from ui.browser.screens.dialog import Screen
from ui.kit.markup import Content, h
from ui.kit.translation import LANGUAGES
from ui.kit.widgets import caption, choice, section, switch
from ui.settings import CHOICES, HOLD_MS, Settings


class SettingsScreen(Screen):
    title = "settings.title"

    def __init__(self, dialogs: Dialogs, settings: Settings) -> None:
        super().__init__(dialogs)
        self._settings = settings

    def body(self) -> Content:
        t = self.t
        languages = {code: h("span", name, lang=code) for code, name in LANGUAGES.items()}
        return (
            section(
                t("settings.look"),
                self._choice("theme"),
                self._choice("language", {"system": t("settings.language.system"), **languages}),
                self._choice("tile_size"),
                self._choice("performance"),
                h("p.note", t("settings.performance.note")),
            ),
            section(
                t("settings.controls"),
                self._switch("flag_mode"),
                self._switch("question_marks"),
                self._hold_length(),
            ),
            section(t("settings.feedback"), self._switch("sound"), self._switch("haptics")),
        )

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

    def _hold_length(self) -> Content:
        slider = h(
            "input",
            type="range",
            name="hold_ms",
            min=HOLD_MS[0],
            max=HOLD_MS[-1],
            step=25,
            value=self._settings.hold_ms,
            on_input=self._set_hold,
        )
        length = h("span", self._hold_text(), id="hold-length")
        return h("label.setting", caption(self.t("settings.hold_ms"), length), slider)

    def _hold_text(self) -> str:
        return self.t("unit.milliseconds", value=self._settings.hold_ms)

    def _set_hold(self, value: str) -> None:
        self._settings.set("hold_ms", int(value))
        self.region.update("hold-length", self._hold_text())
