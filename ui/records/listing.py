"""The history as a table: which games are shown, and in what order."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence, Set
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from engine import LEVELS
from ui.kit.steps import Steps, filtered, in_parts, ordered
from ui.records.record import Record

# These columns start with their largest value when they are chosen.
_LARGEST_FIRST = ("date", "bbbv", "speed", "efficiency")
# A loss can be over in a moment, so these columns sort wins first to keep it from the top.
_WINS_FIRST = ("time", "speed", "efficiency")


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
    "player": lambda record: record.played_by.casefold(),
    "source": source_of,
}
COLUMNS = tuple(_SORT_KEYS)


class Arrangement:
    """What the player has asked for."""

    def __init__(self) -> None:
        self.column, self.descending = "date", True
        # By filter, the value that is asked for.
        self.filters: dict[str, str] = {}

    def filter(self, name: str, value: str) -> None:
        """An empty value lifts the filter."""
        self.filters = {key: v for key, v in (self.filters | {name: value}).items() if v}

    def sort_by(self, column: str) -> None:
        """Choosing the present column again turns its order round."""
        again = column == self.column
        self.descending = not self.descending if again else column in _LARGEST_FIRST
        self.column = column


class Listing(NamedTuple):
    """Each step in making one gives a new one, so a screen never draws a half-made list."""

    # Newest first.
    records: Sequence[Record] = ()
    # By filter, the values that there are to choose from.
    options: Mapping[str, Sequence[str]] = dict.fromkeys(FILTERS, ())
    rows: Sequence[Record] = ()
    # Those of the rows that have not been deleted.
    standing: Sequence[Record] = ()

    @classmethod
    def of(cls, records: Sequence[Record]) -> "Steps[Listing]":
        """`records` are oldest first. It has no rows until it is arranged."""
        newest_first = records[::-1]
        values_of = _filter_values(newest_first)
        found: dict[str, set[str]] = {name: set() for name in FILTERS}
        for part in in_parts(newest_first):
            for name, values in found.items():
                values.update(map(values_of[name], part))
            yield
        options = {name: sorted(values) for name, values in found.items()}
        options["level"].sort(key=level_order)
        return cls(newest_first, options)

    def arranged(self, asked: Arrangement) -> "Steps[Listing]":
        """A filter that no game fits is lifted. Of equal games, the newest comes first."""
        asked.filters = {name: v for name, v in asked.filters.items() if v in self.options[name]}
        column, descending, values_of = asked.column, asked.descending, _filter_values(self.records)
        rows = list(self.records)
        for name, value in asked.filters.items():
            rows = yield from _with_value(rows, values_of[name], value)
        rows = yield from ordered(rows, _SORT_KEYS[column], reverse=descending)
        if column in _WINS_FIRST:
            rows = yield from ordered(rows, attrgetter("won"), reverse=True)
        return self._replace(rows=rows, standing=rows)

    def less(self, deleted: Set[str]) -> "Steps[Listing]":
        """A copy whose `standing` has all the rows except the games with these ids."""
        if not deleted:
            return self._replace(standing=self.rows)
        standing = yield from filtered(lambda record: record.game_id not in deleted, self.rows)
        return self._replace(standing=standing)

    def with_those_deleted(
        self, records: Sequence[Record], deleted: Set[str]
    ) -> Steps[Sequence[Record]]:
        """These records plus the listing's deleted ones, which keep their rows, oldest first."""
        kept = yield from filtered(lambda r: r.game_id in deleted, self.records if deleted else ())
        if not kept:
            return records
        others = yield from filtered(lambda record: record.game_id not in deleted, records)
        return (yield from ordered(others + kept, attrgetter("ended", "id")))


def _with_value(
    records: list[Record], value_of: Callable[[Record], str], value: str
) -> Steps[list[Record]]:
    return filtered(lambda record: value_of(record) == value, records)


def _filter_values(newest_first: Sequence[Record]) -> dict[str, Callable[[Record], str]]:
    return {
        "level": attrgetter("level"),
        "outcome": attrgetter("outcome"),
        "year": _year_finder(newest_first),
        "player": attrgetter("played_by"),
        "source": source_of,
        "flags": flags_of,
    }


def _year_finder(newest_first: Sequence[Record]) -> Callable[[Record], str]:
    """By the device's calendar. Finding each year's start is quicker than dating each game."""
    if not newest_first:
        return str
    last, first = (datetime.fromtimestamp(newest_first[at].ended / 1000).year for at in (0, -1))
    names = [str(year) for year in range(first, last + 1)]
    starts = [datetime(year, 1, 1).timestamp() * 1000 for year in range(first + 1, last + 1)]
    return lambda record: names[bisect_right(starts, record.ended)]
