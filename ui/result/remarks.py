"""The few words at the top of the card: how the game ended, its figures and its time."""

from collections.abc import Callable

from ui.game.feedback.wording import mode_words
from ui.game.play import Play
from ui.kit.translation import Message, Translator
from ui.records.history.history import Result
from ui.records.record import Record
from ui.records.statistics.daily_calendar import how_solved


def headline(play: Play) -> Message:
    """In a race or in practice, clearing the board is not winning."""
    is_only_cleared = play.status == "won" and (play.setup.race or not play.kind.counted)
    return Message("result.cleared" if is_only_cleared else f"result.{play.status}")


def brief(
    t: Translator, number: Callable[[float, int], str], record: Record, *, in_figures: bool
) -> str:
    """The game's 3BV and speed, or else only its level."""
    if not in_figures:
        return mode_words(t, record.mode)[0]
    solved = record.bbbv if record.won else f"{record.bbbv_solved}/{record.bbbv}"
    parts = [f"{t('numbers.bbbv')} {solved}"]
    if record.speed and not record.is_practice:
        parts.append(f"{number(record.speed, 2)} {t('numbers.speed')}")
    return " · ".join(parts)


def remark_on(result: Result, duration: Callable[[int], str]) -> Message | None:
    """What a winning time is worth, or why it is no best time."""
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
