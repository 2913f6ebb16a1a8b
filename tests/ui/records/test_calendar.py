"""The calendar of daily boards."""

from datetime import date

from ui.records.calendar import days_in_a_row, weeks_of


def test_the_calendar_and_the_run_of_solved_days():
    weeks = weeks_of(date(2028, 2, 10))
    assert weeks[0][:2] == [None, date(2028, 2, 1)] and weeks[-1][1:3] == [date(2028, 2, 29), None]
    solved = ["2026-12-31", "2027-01-01", "2026-12-29"]
    assert [days_in_a_row(solved, date(2027, 1, day)) for day in (1, 2, 3)] == [2, 2, 0]
