"""When each topic is next due, by spaced repetition over the player's attempts."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from engine.training.topics import GUESSING, TOPICS
from ui.learn.train.modes import MOMENT, OWN_GAME, TIMED
from ui.records.attempt import Attempt

_QUICK_MS = 3000
# Older days hardly move the next date, and leaving them out keeps a long history quick.
_DAYS_WEIGHED = 30
# A topic is rated once a day, so it needs no steps within one. Without fuzz, all devices agree.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=90, enable_fuzzing=False
)


class Review(NamedTuple):
    """When a topic is due, and whether it was missed on the last day that it was met."""

    due: date
    was_missed: bool


def reviews(attempts: Iterable[Attempt]) -> dict[str, Review]:
    """For each topic that has been met. A timed run is a test, and sets no date."""
    rated = (each for each in attempts if each.mode != TIMED and each.topic in TOPICS)
    found = {}
    ordered = sorted(rated, key=lambda each: (each.topic, each.day))
    for topic, own in groupby(ordered, key=lambda each: each.topic):
        days = [(day, list(same)) for day, same in groupby(own, key=lambda each: each.day)]
        card = Card(card_id=0)
        for day, same in days[-_DAYS_WEIGHED:]:
            midnight = datetime.combine(date.fromisoformat(day), time(), UTC)
            card, _ = _SCHEDULER.review_card(card, _rating(same), midnight)
        # The scheduler would let a miss in a well-known topic wait a week or more.
        was_missed = any(map(_is_fresh_miss, same))
        due = midnight + timedelta(days=1) if was_missed else card.due
        found[topic] = Review(due.date(), was_missed)
    return found


def _is_fresh_miss(attempt: Attempt) -> bool:
    """A round's moments can be months old, so one of those counts only if it is missed again."""
    return not attempt.right or (attempt.mode == MOMENT and attempt.topic != GUESSING)


def _rating(attempts: list[Attempt]) -> Rating:
    # A pattern from a real game was already missed in that game, so it counts as a miss even if the
    # drill went well. A guess does not, as it may only have been unlucky.
    was_missed = any(each.setting == OWN_GAME and each.topic != GUESSING for each in attempts)
    if was_missed or not all(each.right for each in attempts):
        return Rating.Again
    if any(each.helped for each in attempts):
        return Rating.Hard
    return Rating.Easy if all(each.time_ms < _QUICK_MS for each in attempts) else Rating.Good
