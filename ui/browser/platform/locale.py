"""The current language: its texts, and the browser's way of writing its numbers and dates."""

import json
from functools import cache, lru_cache, partial
from typing import Any

import js

from ui.browser.platform.dom import document, has_mouse, js_object, root
from ui.game.feedback.wording import clock_text, shown_share
from ui.kit.signal import Signal
from ui.kit.translation import FALLBACK, Translator, choose_language, worded_for_a_mouse
from ui.learn.advice.advice import whole_percent
from ui.settings import Settings

_LONGEST_IN_SECONDS_MS = 1_000_000


class Locale:
    t: Translator

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._formats: dict[str, Any] = {}
        # By code, what each language calls itself.
        self.languages: dict[str, str] = js.minesweeperShell.languages.to_py()
        self.language = ""
        self.changed: Signal[[]] = Signal()
        self.refresh()

    def refresh(self) -> None:
        """Follow the setting, or the browser while there is none."""
        language = choose_language(self._settings.language, js.navigator.languages, self.languages)
        if language == self.language:
            return
        self.language = language
        self._formats.clear()
        self.t = self._translator(language)
        if root.lang != language:
            root.lang = language
            for element in document.querySelectorAll("[data-text]"):
                element.textContent = self.t(element.dataset.text)
            for element in document.querySelectorAll("[data-label]"):
                element.setAttribute("aria-label", self.t(element.dataset.label))
        self.changed.emit()

    def warm_up(self) -> None:
        """The browser takes long over the first number, which would delay the first move."""
        self.duration(0)

    def number(self, value: float, digits: int | None = 0) -> str:
        """With exactly this many decimals, or with None, as many as it has."""
        precision = dict.fromkeys(("minimumFractionDigits", "maximumFractionDigits"), digits)
        return self._format("NumberFormat", value, **({} if digits is None else precision))

    def percent(self, share: float, digits: int = 0) -> str:
        sign, share, digits = shown_share(share, digits)
        options = {"style": "percent", "maximumFractionDigits": digits}
        return sign + self._format("NumberFormat", share, **options)

    def risk(self, chance: float) -> str:
        return self.percent(whole_percent(chance) / 100)

    def duration(self, milliseconds: int) -> str:
        """A game's time, in hundredths that are cut off rather than rounded, as on a stopwatch."""
        if milliseconds >= _LONGEST_IN_SECONDS_MS:
            fraction = self.number(milliseconds % 1000 // 10 / 100, 2)
            return clock_text(milliseconds) + fraction.removeprefix("0")
        return self.t("unit.seconds", value=self.number(milliseconds // 10 / 100, 2))

    def date(self, wall: float, **options: str) -> str:
        """A moment in the device's time zone; `options` are those of Intl.DateTimeFormat."""
        return self._format("DateTimeFormat", float(wall), **(options or {"dateStyle": "medium"}))

    def moment(self, wall: float) -> str:
        return self.date(wall, dateStyle="medium", timeStyle="short")

    def day(self, iso_date: str, **options: str) -> str:
        """A date of the calendar, which no time zone shifts."""
        style = options or {"dateStyle": "medium"}
        return self.date(js.Date.parse(iso_date), timeZone="UTC", **style)

    def _translator(self, language: str) -> Translator:
        catalog = json.loads(getattr(js.minesweeperShell.catalogs, language))
        rules = js.Intl.PluralRules.new(language)
        return Translator(
            worded_for_a_mouse(catalog) if has_mouse() else catalog,
            self.number,
            # Every move announces a count, and the same few come again and again.
            plural=lru_cache(maxsize=128)(lambda count: str(rules.select(count))),
            fallback=None if language == FALLBACK else cache(partial(self._translator, FALLBACK)),
        )

    def _format(self, kind: str, value: float, **options: object) -> str:
        key = f"{kind} {options}"
        if key not in self._formats:
            self._formats[key] = getattr(js.Intl, kind).new(self.language, js_object(**options))
        return str(self._formats[key].format(value))
