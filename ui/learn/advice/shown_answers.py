"""The positions that the player has been helped with today, wherever that was."""

import re
from hashlib import sha256

from engine.position import Position
from ui.kit.dates import date_now
from ui.kit.device import Preferences, TimeSource

_KEY = "minesweeper.shown_answers"
_MOST_KEPT = 200


class ShownAnswers:
    """It outlasts a reload but not the day, as to recall an answer tomorrow is to know it."""

    def __init__(self, preferences: Preferences, time: TimeSource) -> None:
        self._preferences = preferences
        self._time = time

    def __contains__(self, position: Position) -> bool:
        return _digest(position) in self._todays()

    def add(self, position: Position) -> None:
        shown = dict.fromkeys([*self._todays(), _digest(position)])
        self._preferences.set(_KEY, " ".join([self._today, *[*shown][-_MOST_KEPT:]]))

    @property
    def _today(self) -> str:
        return date_now(self._time).isoformat()

    def _todays(self) -> list[str]:
        day, *shown = (self._preferences.get(_KEY) or "").split(" ")
        return shown if day == self._today else []


def _digest(position: Position) -> str:
    """Flags are left out, as a drill sets its own."""
    numbers = re.sub(r"[^\d ]", ".", " ".join(position.view()))
    return sha256(f"{position.mines} {numbers}".encode()).hexdigest()[:10]
