"""The current language: its texts, and the browser's way of writing its numbers and dates."""

import json
import zipimport
from typing import Any

import js

from ui.browser.dom import document, js_object, root
from ui.presentation import clock_text
from ui.settings import Settings
from ui.signal import Signal
from ui.translation import Translator, choose_language

_APP_ZIP = "/app.zip"
_LONGEST_IN_SECONDS_MS = 1_000_000


class Locale:
    t: Translator

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._formats: dict[str, Any] = {}
        self.language = ""
        self.changed: Signal[[]] = Signal()
        self.refresh()

    def refresh(self) -> None:
        """Follow the setting, or the browser while there is none."""
        language = choose_language(self._settings.language, js.navigator.languages)
        if language == self.language:
            return
        self.language = language
        self._formats.clear()
        catalog = zipimport.zipimporter(_APP_ZIP).get_data(f"locales/{language}.json")
        self.t = Translator(json.loads(catalog), self.number)
        if root.lang != language:
            root.lang = language
            for element in document.querySelectorAll("[data-text]"):
                element.textContent = self.t(element.dataset.text)
            for element in document.querySelectorAll("[data-label]"):
                element.setAttribute("aria-label", self.t(element.dataset.label))
        self.changed.emit()

    def number(self, value: float, digits: int = 0) -> str:
        precision = {"minimumFractionDigits": digits, "maximumFractionDigits": digits}
        return self._format("NumberFormat", value, **precision)

    def percent(self, share: float, digits: int = 0) -> str:
        return self._format("NumberFormat", share, style="percent", maximumFractionDigits=digits)

    def duration(self, milliseconds: int) -> str:
        """A game's time, in hundredths that are cut off rather than rounded, as on a stopwatch."""
        if milliseconds >= _LONGEST_IN_SECONDS_MS:
            return clock_text(milliseconds)
        return self.t("unit.seconds", value=self.number(milliseconds // 10 / 100, 2))

    def date(self, wall: float, **options: str) -> str:
        """A moment in the device's time zone; `options` are those of Intl.DateTimeFormat."""
        return self._format("DateTimeFormat", float(wall), **(options or {"dateStyle": "medium"}))

    def _format(self, kind: str, value: float, **options: object) -> str:
        key = f"{kind} {options}"
        if key not in self._formats:
            self._formats[key] = getattr(js.Intl, kind).new(self.language, js_object(**options))
        return str(self._formats[key].format(value))
