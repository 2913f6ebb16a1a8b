"""The history as a table: which games are shown, and in what order."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import compress
from operator import attrgetter
from typing import Any

from engine import LEVELS
from ui.records.record import Record

# In the filter by player, this stands for the player's own games. A name is never blank.
OWN = " "
NAMELESS = "  "

# These columns start with their largest value when they are chosen.
_LARGEST_FIRST = ("date", "bbbv", "speed", "efficiency")
# A loss can be over in a moment, so in these columns it would stand above the best game.
_WINS_FIRST = ("time", "speed", "efficiency")


def player_of(record: Record) -> str:
    return record.name or (NAMELESS if record.kind.from_file else OWN)


def source_of(record: Record) -> str:
    return "ranked" if record.ranked_id else record.source


def flags_of(record: Record) -> str:
    return "used" if record.used_flags else "none"


def level_order(level: str) -> tuple[int, str]:
    """The named levels from the easiest, and then the rest."""
    ranks = (rank for rank, name in enumerate(LEVELS) if level.startswith(name))
    return next(ranks, len(LEVELS)), level


FILTERS = ("level", "outcome", "year", "player", "source", "flags")
_SORT_KEYS: dict[str, Callable[[Record], Any]] = {
    "level": attrgetter("mines", "width", "height", "level"),
    "date": attrgetter("ended"),
    "time": attrgetter("time_ms"),
    "bbbv": attrgetter("bbbv"),
    "speed": lambda record: record.speed or 0,
    "efficiency": lambda record: record.efficiency or 0,
    "flags": attrgetter("used_flags"),
    "player": lambda record: player_of(record).casefold(),
    "source": source_of,
}
COLUMNS = tuple(_SORT_KEYS)


class Listing:
    def __init__(self) -> None:
        self.column, self.descending = "date", True
        # By filter, the value that is asked for.
        self.filters: dict[str, str] = {}
        self.show([])

    def show(self, records: Sequence[Record]) -> None:
        """`records` are oldest first. A filter that none of them fits is lifted."""
        self.records = records[::-1]
        self._values = {
            "level": [*map(attrgetter("level"), self.records)],
            "outcome": [*map(attrgetter("outcome"), self.records)],
            "year": _years_of(self.records),
            "player": [*map(player_of, self.records)],
            "source": [*map(source_of, self.records)],
            "flags": [*map(flags_of, self.records)],
        }
        self.options = {name: sorted(set(values)) for name, values in self._values.items()}
        self.options["level"].sort(key=level_order)
        self.filters = {name: v for name, v in self.filters.items() if v in self.options[name]}
        self._arrange()

    def filter(self, name: str, value: str) -> None:
        """An empty value lifts the filter."""
        self.filters = {key: v for key, v in (self.filters | {name: value}).items() if v}
        self._arrange()

    def sort_by(self, column: str) -> None:
        """Choosing the present column again turns its order round."""
        again = column == self.column
        self.descending = not self.descending if again else column in _LARGEST_FIRST
        self.column = column
        self._arrange()

    def _arrange(self) -> None:
        """Of games that are equal in the column, the newest comes first."""
        fits = (map(value.__eq__, self._values[name]) for name, value in self.filters.items())
        chosen = compress(self.records, map(all, zip(*fits, strict=True)))
        self.rows = sorted(
            chosen if self.filters else self.records,
            key=_SORT_KEYS[self.column],
            reverse=self.descending,
        )
        if self.column in _WINS_FIRST:
            self.rows.sort(key=attrgetter("won"), reverse=True)


def _years_of(newest_first: Sequence[Record]) -> list[str]:
    """By the device's calendar. Finding each year's start is quicker than dating each game."""
    if not newest_first:
        return []
    last, first = (datetime.fromtimestamp(newest_first[at].ended / 1000).year for at in (0, -1))
    names = [str(year) for year in range(first, last + 1)]
    starts = [datetime(year, 1, 1).timestamp() * 1000 for year in range(first + 1, last + 1)]
    return [names[bisect_right(starts, record.ended)] for record in newest_first]
