"""The history as CSV."""

import csv
import io
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from ui.records.record import Record

_COLUMNS = (
    *("ended_utc", "mode", "source", "width", "height", "mines", "outcome", "time_ms", "bbbv"),
    *("bbbv_solved", "left", "right", "double", "wasted", "openings", "islands", "used_flags"),
    *("device", "ranked", "assisted", "continued", "fault", "day", "name", "second_try"),
    "level",
)


def history_csv(records: Iterable[Record], causes: Mapping[str, str]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel takes it for a legacy code page."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(_COLUMNS)
    for record in records:
        ended = datetime.fromtimestamp(record.ended // 1000, UTC)
        values = record._asdict() | {
            "ended_utc": ended.isoformat(" ").removesuffix("+00:00"),
            "ranked": record.ranked_id is not None,
            "fault": causes.get(record.id),
            "second_try": record.second_try,
            "level": record.level,
        }
        writer.writerow(_cell(values[column]) for column in _COLUMNS)
    return output.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    # A spreadsheet runs a text that starts like a formula; an apostrophe keeps it text.
    if isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@＝＋－＠"):
        return "'" + value
    return value
