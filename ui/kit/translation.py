"""Texts in the player's language."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

LANGUAGES = {"en": "English", "tr": "Türkçe"}


class Message(NamedTuple):
    """A text that is not yet in any language, so that it can follow a change of language."""

    key: str
    values: Mapping[str, object] = {}


def choose_language(chosen: str, preferred: Iterable[str]) -> str:
    """The player's choice, or else the first of the browser's languages that we have."""
    codes = (tag.lower().partition("-")[0] for tag in (chosen, *preferred))
    return next((code for code in codes if code in LANGUAGES), "en")


def worded_for_a_mouse(catalog: Mapping[str, str]) -> dict[str, str]:
    """The catalog with each `KEY.click` in the place of its `KEY`, which speaks of taps."""
    return {key: catalog.get(f"{key}.click", text) for key, text in catalog.items()}


class Translator:
    """Looks up a key and fills its `{placeholders}`. `KEY.one` is used when `count` is 1."""

    def __init__(self, catalog: Mapping[str, str], whole_number: Callable[[int], str]) -> None:
        self._catalog = catalog
        self._whole_number = whole_number

    def __call__(self, key: str, /, **values: object) -> str:
        if values.get("count") == 1 and f"{key}.one" in self._catalog:
            key = f"{key}.one"
        return self._catalog[key].format_map({name: self._text(values[name]) for name in values})

    def __contains__(self, key: str) -> bool:
        return key in self._catalog

    def say(self, message: Message) -> str:
        return self(message.key, **message.values)

    def _text(self, value: object) -> object:
        if isinstance(value, Message):
            return self.say(value)
        # Shorter numbers are written alike in every language that we have.
        return self._whole_number(value) if isinstance(value, int) and value > 999 else value
