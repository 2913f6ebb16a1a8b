"""Copies facts to localStorage until the database has them, so that a reload loses none."""

import json
from collections.abc import Awaitable, Iterable

from ui.kit.device import Preferences
from ui.storage.database import UNREADABLE, Facts, compact_json
from ui.storage.store import Store

KEY = "minesweeper.rescued"
# The settings and the account key share this space, and must always find room.
_MOST_CHARACTERS = 1_000_000


class Rescue:
    """It starts by storing what the database had not taken before this page was loaded."""

    def __init__(self, store: Store, preferences: Preferences, key: str) -> None:
        self._store = store
        self._preferences = preferences
        self._key = key
        held = self._held()
        # The rescued keys that this tab's store is trying to write. Other tabs see to their own.
        self._own = set(held)
        store.rested.connect(self._release)
        if held:
            store.write(held)

    def write(self, facts: Facts, drop: Iterable[str] = ()) -> Awaitable[bool]:
        """As `Store.write`, for facts that must outlast the page."""
        stored = self._store.write(facts, drop)
        # At once, since the page may be closed before a refusal is known.
        text = compact_json(self._held() | facts)
        if len(text) <= _MOST_CHARACTERS:
            self._preferences.set(self._key, text)
            self._own.update(facts)
        return stored

    def clear(self) -> None:
        self._preferences.set(self._key, None)

    def _held(self) -> Facts:
        try:
            facts = json.loads(self._preferences.get(self._key) or "{}")
            return {key: value for key, value in facts.items() if isinstance(value, str)}
        except UNREADABLE:
            return {}

    def _release(self) -> None:
        if self._own:
            rest = {key: value for key, value in self._held().items() if key not in self._own}
            self._preferences.set(self._key, compact_json(rest) if rest else None)
            self._own.clear()
