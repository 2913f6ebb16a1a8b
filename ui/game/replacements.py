"""The fact that a player put another game in the place of one in progress."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ui.kit.storage import UNREADABLE, Facts, compact_json

_UNDONE = "/back"


class Replacement(NamedTuple):
    at: int
    # How many moves the game had. With more, it has been played on somewhere else.
    moves: int
    mode: str
    player: str
    well_under_way: bool
    # Whether the statistics count the game as abandoned, and whether that ends a streak.
    abandoned: bool
    ends_streak: bool

    def to_json(self) -> str:
        return compact_json(self._asdict())


def in_force(facts: Mapping[str, str], moves: int) -> dict[str, Replacement]:
    """By key, those of one game's replacements that have been neither undone nor outgrown."""
    found = {}
    for key, text in facts.items():
        if key.endswith(_UNDONE) or key + _UNDONE in facts:
            continue
        try:
            replacement = Replacement(**json.loads(text))
        except UNREADABLE:
            continue
        sound = all(map(isinstance, replacement, Replacement.__annotations__.values()))
        if sound and replacement.moves >= moves:
            found[key] = replacement
    return found


def weightiest(replacements: Iterable[Replacement]) -> Replacement:
    """The latest, unless only an earlier one was made knowing that the game was well under way."""
    return max(replacements, key=lambda replacement: (replacement.well_under_way, replacement))


def undoing(keys: list[str]) -> Facts:
    """The facts that undo these replacements."""
    return {key + _UNDONE: "true" for key in keys}
