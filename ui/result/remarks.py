"""The few words at the top of the card: how the game ended, its figures and its time."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ui.game.feedback.wording import daily_name, mode_words
from ui.game.kinds import penalty_seconds
from ui.kit.translation import Message, Translator
from ui.records.history.history import Result
from ui.records.record import Record
from ui.records.statistics.daily_calendar import how_solved
from ui.together.ghost import Ghost, winner
from ui.together.race_words import verdict


class Headline(NamedTuple):
    words: Message
    # `won` has the colours of good news, and `lost` those of bad.
    mood: Literal["won", "lost", "plain"]
    symbol: str


def headline(
    record: Record, racers: tuple[Ghost, Ghost] | None, duration: Callable[[int], str]
) -> Headline:
    """`racers` are the rival and the player. Only a winner gets the trophy."""
    if record.day and record.cleared:
        words = Message("daily.solved_title", {"daily": daily_name(record.day)})
        return Headline(words, "won", "check")
    if racers:
        rival, own = racers
        words = verdict(rival, own, duration, other_is_you=True)
        if winner(rival, own) is own:
            return Headline(words, "won", "trophy")
        return Headline(words, "plain", "race") if own.won else Headline(words, "lost", "mine")
    if not record.cleared:
        return Headline(Message("result.lost"), "lost", "mine")
    if record.source == "race" or not record.kind.counted:
        return Headline(Message("result.cleared"), "won", "check")
    return Headline(Message("result.won"), "won", "trophy")


def brief(
    t: Translator, number: Callable[[float, int], str], record: Record, *, in_figures: bool
) -> str:
    """The game's 3BV and speed, or else only its level."""
    if not in_figures:
        return mode_words(t, record.mode)[0]
    solved = record.bbbv if record.cleared else f"{record.bbbv_solved}/{record.bbbv}"
    parts = [f"{t('numbers.bbbv')} {solved}"]
    if record.speed and not record.is_practice:
        parts.append(f"{number(record.speed, 2)} {t('numbers.speed')}")
    return " · ".join(parts)


def remark_on(result: Result, duration: Callable[[int], str]) -> Message | None:
    """What a winning time is worth, or why it is no best time."""
    record = result.record
    if not record.cleared:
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
    if record.day:
        # The daily is compared with its own weekday instead.
        return None
    if result.new_best:
        return Message("result.new_best")
    if result.previous_best is None:
        return None
    return Message("result.best", {"time": duration(result.previous_best)})


def penalty(record: Record) -> Message | None:
    """What the mines that were hit on the daily board added to its time."""
    values = {"count": record.mines_hit, "seconds": penalty_seconds(record.mines_hit)}
    return Message("daily.penalty", values) if record.mines_hit else None
