"""The history as a table: which games are shown, and in what order."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from ui.records.record import PACE, Record, level_order

# These columns start with their largest value when they are chosen.
_LARGEST_FIRST = ("date", "bbbv", "speed", "efficiency")


def source_of(record: Record) -> str:
    return "ranked" if record.ranked_id else record.source


def flags_of(record: Record) -> str:
    return "used" if record.used_flags else "none"


FILTERS = ("level", "outcome", "year", "player", "source", "flags")
_VALUES: dict[str, Callable[[Record], str]] = {
    "level": attrgetter("level"),
    "outcome": attrgetter("outcome"),
    "player": attrgetter("played_by"),
    "source": source_of,
    "flags": flags_of,
}
# With whether a game was ranked, these fields settle all of those values.
_SORT_OF = attrgetter(
    "mode", "width", "height", "mines", "no_guess", "outcome", "name", "source", "used_flags"
)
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
    # Newest first.
    records: Sequence[Record] = ()
    # By filter, the values that there are to choose from.
    options: Mapping[str, Sequence[str]] = dict.fromkeys(FILTERS, ())
    rows: Sequence[Record] = ()
    # Those of the rows that have not been deleted.
    standing: Sequence[Record] = ()

    @classmethod
    def of(cls, records: Sequence[Record]) -> "Listing":
        """`records` are oldest first. It has no rows until it is arranged."""
        # Thousands of games come in a few sorts, and one of each is enough to find the options.
        sorts = zip(
            map(_SORT_OF, records), map(bool, map(attrgetter("ranked_id"), records)), strict=True
        )
        samples = dict(zip(sorts, records, strict=True)).values()
        options = {name: sorted({*map(value_of, samples)}) for name, value_of in _VALUES.items()}
        options["level"].sort(key=level_order)
        options["year"] = [*_years_of(records)]
        return cls(records[::-1], options)

    def arranged(self, asked: Arrangement, deleted: Set[str]) -> "Listing":
        """A filter that no game fits is lifted. Of equal games, the newest comes first."""
        asked.filters = {name: v for name, v in asked.filters.items() if v in self.options[name]}
        rows = list(self.records)
        for name, value in asked.filters.items():
            value_of = _VALUES.get(name, _year_of)
            rows = [record for record in rows if value_of(record) == value]
        rows.sort(key=_SORT_KEYS[asked.column], reverse=asked.descending)
        if asked.column in PACE:
            # A loss or a part of a game can be over in a moment, so whole clears come first.
            rows.sort(key=lambda record: (record.is_practice, not record.cleared, record.continued))
        return self._replace(rows=rows).less(deleted)

    def less(self, deleted: Set[str]) -> "Listing":
        """A copy whose `standing` has all the rows except the games with these ids."""
        rows = self.rows
        return self._replace(
            standing=[r for r in rows if r.game_id not in deleted] if deleted else rows
        )

    def with_those_deleted(self, records: list[Record], deleted: Set[str]) -> list[Record]:
        """These records plus the listing's deleted ones, which keep their rows, oldest first."""
        if not (kept := [record for record in self.records if record.game_id in deleted]):
            return records
        others = [record for record in records if record.game_id not in deleted]
        return sorted(others + kept, key=attrgetter("ended", "id"))


def _year_of(record: Record) -> str:
    """By the device's calendar."""
    return str(datetime.fromtimestamp(record.ended / 1000).year)


def _years_of(oldest_first: Sequence[Record]) -> Iterator[str]:
    place = 0
    while place < len(oldest_first):
        yield (year := _year_of(oldest_first[place]))
        place = bisect_right(oldest_first, year, place, key=_year_of)
