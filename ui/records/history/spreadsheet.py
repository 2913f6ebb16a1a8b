"""The history as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime

from engine.slices import Slices, batches
from ui.kit.names import printable
from ui.records.record import Record

_ROWS_IN_A_STEP = 150
# Where a cell could start, also for a spreadsheet that splits lines at semicolons.
_FORMULA_START = re.compile(r"(^|[;,])(?=[\s\"]*[=+\-@＝＋－＠])")
_COLUMNS = (
    *("ended_utc", "mode", "source", "width", "height", "mines", "outcome", "time_ms", "bbbv"),
    *("bbbv_solved", "left", "right", "double", "wasted", "openings", "islands", "used_flags"),
    *("device", "ranked", "assisted", "continued", "fault", "day", "name", "second_try"),
    *("level", "mines_hit"),
)


def history_csv(
    records: Sequence[Record], causes: Mapping[str, str], write: Callable[[bytes], object]
) -> Slices[None]:
    """UTF-8 with a byte-order mark, without which Excel takes it for a legacy code page."""
    write(_as_line(_COLUMNS, is_named=False).encode("utf-8-sig"))
    for number, part in enumerate(batches(records, _ROWS_IN_A_STEP)):
        write("".join(_as_line(_row(r, causes), is_named=bool(r.name)) for r in part).encode())
        yield number * _ROWS_IN_A_STEP / len(records)


def _as_line(row: Iterable[object], *, is_named: bool) -> str:
    """A name is quoted whatever it holds, as not every spreadsheet splits at commas alone."""
    output = io.StringIO()
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC if is_named else csv.QUOTE_MINIMAL).writerow(
        row
    )
    return output.getvalue()


def _row(record: Record, causes: Mapping[str, str]) -> list[object]:
    ended = datetime.fromtimestamp(record.ended // 1000, UTC)
    values = record._asdict() | {
        "ended_utc": ended.isoformat(" ").removesuffix("+00:00"),
        "ranked": record.ranked_id is not None,
        "fault": causes.get(record.id),
        "second_try": record.second_try,
        "level": record.level,
    }
    return [_cell(values[column]) for column in _COLUMNS]


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    if not isinstance(value, str):
        return value
    # Invisible characters could turn the text round, and an apostrophe keeps a formula text.
    return _FORMULA_START.sub(r"\1'", printable(value))
