"""The fact that a player put another game in the place of one in progress."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from ui.kit.dates import checked_time
from ui.storage import keys
from ui.storage.database import UNREADABLE, compact_json

# For each tab that has made moves in a game, the index of its last one.
Reach = dict[str, int]


class Replacement(NamedTuple):
    at: int
    # The moves that the game had when it was replaced. A later move means that it was continued
    # somewhere else.
    reach: Reach
    mode: str
    well_under_way: bool
    # Whether the statistics count the game as abandoned, and whether that ends a streak.
    abandoned: bool
    ends_streak: bool

    @classmethod
    def from_json(cls, text: str) -> "Replacement":
        """Raises one of `UNREADABLE`."""
        at, reach, mode, *switches = cls(**json.loads(text))
        reach = {tab: int(index) for tab, index in reach.items()}
        return cls(checked_time(at), reach, str(mode), *map(bool, switches))

    def to_json(self) -> str:
        return compact_json(self._asdict())

    def covers(self, reach: Reach) -> bool:
        """False if the game has been played on since."""
        return all(index <= self.reach.get(tab, -1) for tab, index in reach.items())


def in_force(facts: Mapping[str, str], reach: Reach) -> dict[str, Replacement]:
    """By key, one game's replacements that are neither undone nor outgrown by a later move."""
    found = {}
    for key in sorted(keys.not_undone(facts)):
        with suppress(*UNREADABLE):
            if (replacement := Replacement.from_json(facts[key])).covers(reach):
                found[key] = replacement
    return found


def weightiest(replacements: Iterable[Replacement]) -> Replacement:
    """The latest replacement, preferring those made when the game was well under way."""
    return max(replacements, key=lambda replacement: (replacement.well_under_way, replacement.at))
