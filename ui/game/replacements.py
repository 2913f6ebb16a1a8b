"""The fact that a player put another game in the place of one in progress."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ui.game.keys import UNDONE
from ui.kit.storage import UNREADABLE, compact_json

# For each tab that has made moves in a game, the index of its last one.
Reach = dict[str, int]


class Replacement(NamedTuple):
    at: int
    # The moves that the game had when it was replaced. A later move means that it was continued
    # somewhere else.
    reach: Reach
    mode: str
    player: str
    well_under_way: bool
    # Whether the statistics count the game as abandoned, and whether that ends a streak.
    abandoned: bool
    ends_streak: bool
    # A daily board's hash. Giving up a second try at it ends no streak.
    daily_board: str | None = None

    @classmethod
    def from_json(cls, text: str) -> "Replacement":
        stored = cls(**json.loads(text))
        reach = {tab: int(index) for tab, index in stored.reach.items()}
        board = stored.daily_board and str(stored.daily_board)
        return stored._replace(
            at=int(stored.at),
            reach=reach,
            mode=str(stored.mode),
            player=str(stored.player),
            well_under_way=bool(stored.well_under_way),
            daily_board=board or None,
        )

    def to_json(self) -> str:
        return compact_json(self._asdict())


def in_force(facts: Mapping[str, str], reach: Reach) -> dict[str, Replacement]:
    """By key, one game's replacements that are neither undone nor outgrown by a later move."""
    found = {}
    for key, text in facts.items():
        if key.endswith(UNDONE) or key + UNDONE in facts:
            continue
        try:
            replacement = Replacement.from_json(text)
        except UNREADABLE:
            continue
        if all(index <= replacement.reach.get(tab, -1) for tab, index in reach.items()):
            found[key] = replacement
    return found


def weightiest(replacements: Iterable[Replacement]) -> Replacement:
    """The latest replacement, preferring those made when the game was well under way."""
    return max(replacements, key=lambda replacement: (replacement.well_under_way, replacement.at))
