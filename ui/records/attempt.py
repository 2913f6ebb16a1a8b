"""One answer to one exercise. All training progress is derived from these."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ui.kit.dates import checked_day, checked_time
from ui.storage import keys
from ui.storage.database import UNREADABLE, compact_json, under

VERSION = 2
_MOST_NUMBER = 10**6


class Attempt(NamedTuple):
    # A run of exercises, and this one's place in it.
    sitting: str
    number: int
    at: int
    # The date on the device.
    day: str
    # One of the ways in ui/learn/train/modes.py, and one of the engine's `TOPICS`.
    mode: str
    topic: str
    # "bare", "reduced" or "game", or "own" for a position from a played game.
    setting: str
    # A hash of the position, and which of four ways its pattern faced.
    exercise: str
    facing: int
    right: bool
    helped: bool
    # How long the question was in view.
    time_ms: int
    version: int = VERSION

    @classmethod
    def from_json(cls, text: str) -> "Attempt":
        """Raises one of `UNREADABLE`."""
        attempt = cls(**json.loads(text))
        fits = all(map(isinstance, attempt, cls.__annotations__.values()))
        small = 0 <= attempt.number < _MOST_NUMBER and 0 <= attempt.facing < _MOST_NUMBER
        if not (fits and small and attempt.version == VERSION):
            raise ValueError("not an attempt of this version")
        checked_time(attempt.at)
        checked_time(attempt.time_ms)
        checked_day(attempt.day)
        return attempt

    def to_json(self) -> str:
        return compact_json(self._asdict())

    @property
    def key(self) -> str:
        return f"{keys.ATTEMPTS}{self.day}/{self.sitting}.{self.number:04}"


def readable_attempts(facts: Mapping[str, str]) -> Iterator[Attempt]:
    for text in under(facts, keys.ATTEMPTS).values():
        with suppress(*UNREADABLE):
            yield Attempt.from_json(text)
