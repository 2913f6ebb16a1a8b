"""Copies facts to localStorage until the database has them, so that a reload loses none."""

import json
from collections.abc import Awaitable, Iterable

from ui.kit.device import Preferences
from ui.kit.storage import UNREADABLE, Facts, compact_json
from ui.kit.store import Store

KEY = "minesweeper.rescued"
# The settings and the account key share this space, and must always find room.
_MOST_CHARACTERS = 1_000_000


def rescued(preferences: Preferences) -> Facts:
    try:
        facts = json.loads(preferences.get(KEY) or "{}")
        return {key: value for key, value in facts.items() if isinstance(value, str)}
    except UNREADABLE:
        return {}


class Rescue:
    def __init__(self, store: Store, preferences: Preferences) -> None:
        self._store = store
        self._preferences = preferences
        # The rescued keys that this tab's store is trying to write. Other tabs see to their own.
        self._own: set[str] = set()
        store.rested.connect(self._release)

    def write(self, facts: Facts, drop: Iterable[str] = ()) -> Awaitable[bool]:
        """As `Store.write`, for facts that must outlast the page."""
        stored = self._store.write(facts, drop)
        # At once, since the page may be closed before a refusal is known.
        text = compact_json(rescued(self._preferences) | facts)
        if len(text) <= _MOST_CHARACTERS:
            self._preferences.set(KEY, text)
            self._own.update(facts)
        return stored

    def recover(self) -> None:
        """Store what the database had not taken before this page was loaded."""
        if facts := rescued(self._preferences):
            self._own.update(facts)
            self._store.write(facts)

    def _release(self) -> None:
        if self._own:
            held = rescued(self._preferences)
            rest = {key: value for key, value in held.items() if key not in self._own}
            self._preferences.set(KEY, compact_json(rest) if rest else None)
            self._own.clear()
