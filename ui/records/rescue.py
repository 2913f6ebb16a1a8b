"""A second place for finished games that the database refuses, so that a reload loses none."""

import json

from ui.kit.device import Preferences
from ui.kit.storage import UNREADABLE, Facts, compact_json

KEY = "minesweeper.rescued"
# The settings and the account key share this space, and must always find room.
_MOST_CHARACTERS = 1_000_000


class Rescue:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def held(self) -> Facts:
        try:
            facts = json.loads(self._preferences.get(KEY) or "{}")
            return {key: value for key, value in facts.items() if isinstance(value, str)}
        except UNREADABLE:
            return {}

    def hold(self, facts: Facts) -> None:
        text = compact_json(self.held() | facts)
        if len(text) <= _MOST_CHARACTERS:
            self._preferences.set(KEY, text)

    def release(self, facts: Facts) -> None:
        rest = {key: value for key, value in self.held().items() if key not in facts}
        self._preferences.set(KEY, compact_json(rest) if rest else None)
