"""One answer to one exercise. All training progress is derived from these. See docs/storage.md."""

import json
from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from ui.game import keys
from ui.kit.storage import UNREADABLE, compact_json, under

VERSION = 1


class Attempt(NamedTuple):
    # A run of exercises, and this one's place in it. A sitting changes owner as a game does.
    sitting: str
    number: int
    player: str
    at: int
    # The date on the device.
    day: str
    mode: str
    topic: str
    setting: str
    exercise: str
    facing: int
    right: bool
    helped: bool
    time_ms: int
    version: int = VERSION

    @classmethod
    def from_json(cls, text: str) -> "Attempt":
        """Raises one of `UNREADABLE`."""
        attempt = cls(**json.loads(text))
        fits = all(map(isinstance, attempt, cls.__annotations__.values()))
        if not fits or attempt.version != VERSION or attempt.time_ms < 0:
            raise ValueError("not an attempt of this version")
        if date.fromisoformat(attempt.day).isoformat() != attempt.day:
            raise ValueError("an attempt without a date")
        return attempt

    def to_json(self) -> str:
        return compact_json(self._asdict())

    @property
    def key(self) -> str:
        return f"{keys.ATTEMPTS}{self.day}/{self.sitting}.{self.number:04}"


def readable_attempts(facts: Mapping[str, str]) -> Iterator[Attempt]:
    for text in under(facts, keys.ATTEMPTS).values():
        try:
            yield Attempt.from_json(text)
        except UNREADABLE:
            # It stays in storage, and in backups, for a version that can read it.
            continue
