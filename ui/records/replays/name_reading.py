"""Reading the names of one import, in a language that is asked for once and remembered."""

from typing import Protocol

from engine.formats import Replay
from ui.records.record import Record
from ui.records.replays.name_languages import ENCODINGS, needs_language
from ui.settings import Settings

_MOST_PREVIEWED = 4


class Languages(Protocol):
    def decode(self, name: bytes, encoding: str) -> str: ...

    async def ask(self, names: list[bytes], chosen: str | None) -> str | None:
        """The encoding that the player picks for these names, or None if they pick none."""


class NameReading:
    def __init__(self, settings: Settings, languages: Languages) -> None:
        self._settings = settings
        self._languages = languages
        self._asked = False
        # The first few different names that needed a language.
        self.samples: list[bytes] = []

    @property
    def encoding(self) -> str | None:
        chosen = self._settings.name_encoding
        return chosen if chosen in ENCODINGS else None

    @property
    def must_ask(self) -> bool:
        return self.encoding is None and not self._asked

    async def ask(self) -> bool:
        """Whether the player chose a language."""
        self._asked = True
        if chosen := await self._languages.ask(self.samples, self.encoding):
            self._settings.set("name_encoding", chosen)
        return bool(chosen)

    def in_language(self, replay: Replay) -> Replay | None:
        """The game with its name read in the chosen language, or None if the name needs none."""
        name = replay.player_bytes
        if not name or not needs_language(name):
            return None
        if name not in self.samples and len(self.samples) < _MOST_PREVIEWED:
            self.samples.append(name)
        if self.encoding is None:
            return replay
        return replay._replace(player=self._languages.decode(name, self.encoding))


def corrects_name(read: Record, held: Record) -> bool:
    """Only a name beyond ASCII can have been misread, and one with gaps corrects nothing."""
    # A long name may be cut in the middle of its last letter.
    whole = (read.name or "").removesuffix("\ufffd")
    return read.name != held.name and not whole.isascii() and "\ufffd" not in whole
