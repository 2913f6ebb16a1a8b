"""The history as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime

from ui.kit.steps import Steps, in_parts
from ui.records.record import Record

_ROWS_IN_A_STEP = 150
_COLUMNS = (
    *("ended_utc", "mode", "source", "width", "height", "mines", "outcome", "time_ms", "bbbv"),
    *("bbbv_solved", "left", "right", "double", "wasted", "openings", "islands", "used_flags"),
    *("device", "ranked", "assisted", "continued", "fault", "day", "name", "second_try"),
    "level",
)


def history_csv(
    records: Iterable[Record], causes: Mapping[str, str], write: Callable[[bytes], object]
) -> Steps[None]:
    """UTF-8 with a byte-order mark, without which Excel takes it for a legacy code page."""
    write(_as_lines([_COLUMNS]).encode("utf-8-sig"))
    for part in in_parts(records, _ROWS_IN_A_STEP):
        write(_as_lines(_row(record, causes) for record in part).encode())
        yield


def _as_lines(rows: Iterable[Iterable[object]]) -> str:
    output = io.StringIO()
    csv.writer(output).writerows(rows)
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
    # A spreadsheet runs a text that starts like a formula; an apostrophe keeps it text.
    if isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@＝＋－＠"):
        return "'" + value
    return value
