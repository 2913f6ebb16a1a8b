"""The calendar of the daily boards that have been solved."""

from collections.abc import Iterable
from datetime import date, timedelta

from ui.records.history import Record

_DAY = timedelta(days=1)


def solved_days(records: Iterable[Record]) -> dict[str, Record]:
    """For each day solved, its unassisted win if there is one, else its first."""
    solved: dict[str, Record] = {}
    for record in records:
        if record.won and record.day and (record.day not in solved or record.timed):
            solved[record.day] = record
    return solved


def days_in_a_row(solved: Iterable[str], today: date) -> int:
    """The run of solved days up to today, or up to yesterday while today's is still to do."""
    days = set(solved)
    day = today if today.isoformat() in days else today - _DAY
    count = 0
    while (day - count * _DAY).isoformat() in days:
        count += 1
    return count


def add_months(month: date, count: int) -> date:
    year, index = divmod(month.year * 12 + month.month - 1 + count, 12)
    return date(year, index + 1, 1)


def weeks_of(month: date) -> list[list[date | None]]:
    """A month as weeks from Monday, with None for the days of other months."""
    first = month.replace(day=1)
    length = (add_months(first, 1) - first).days
    days: list[date | None] = [None] * first.weekday()
    days += [first + index * _DAY for index in range(length)]
    days += [None] * (-len(days) % 7)
    return [days[start : start + 7] for start in range(0, len(days), 7)]
