"""The few words under a winning time: what it is worth, or why it is no best time."""

from collections.abc import Callable

from ui.kit.translation import Message
from ui.records.history.history import Result
from ui.records.statistics.daily_calendar import how_solved


def remark_on(result: Result, duration: Callable[[int], str]) -> Message | None:
    record = result.record
    if not record.won:
        return None
    if record.assisted:
        return Message("mode.assisted")
    if record.second_try:
        return Message("result.second_try")
    if not record.kind.competes and record.kind.badge:
        return Message(record.kind.badge)
    if record.pieced_together:
        return Message("result.pieced_together")
    if not record.on_its_day:
        return Message(f"result.{how_solved(record)}")
    if result.new_best:
        return Message("result.new_best")
    if result.previous_best is None:
        return None
    return Message("result.best", {"time": duration(result.previous_best)})
