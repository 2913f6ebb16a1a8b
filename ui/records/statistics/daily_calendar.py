"""The calendar of the daily boards that have been solved."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Literal, get_args

from ui.records.record import Record

# From the best to the least.
HowSolved = Literal["solved", "second_try", "helped", "caught_up", "early"]

_DAY = timedelta(days=1)


def solved_days(records: Iterable[Record]) -> dict[str, Record]:
    """For each day solved, its best kind of solve, and among equals the first."""
    solved: dict[str, Record] = {}
    for record in records:
        if record.cleared and record.day:
            solved[record.day] = min(solved.get(record.day, record), record, key=_order_of_merit)
    return solved


def how_solved(record: Record) -> HowSolved:
    if not record.on_its_day:
        return "caught_up" if str(record.ended_on) > str(record.day) else "early"
    if record.assisted:
        return "helped"
    return "second_try" if record.second_try else "solved"


def days_in_a_row(solved: Mapping[str, Record], today: date) -> int:
    """The run of boards solved on their day, up to today, or yesterday if today's is unsolved."""
    days = {day for day, record in solved.items() if record.on_its_day}
    day = today if today.isoformat() in days else today - _DAY
    count = 0
    while (day - count * _DAY).isoformat() in days:
        count += 1
    return count


def _order_of_merit(record: Record) -> int:
    return get_args(HowSolved).index(how_solved(record))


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
