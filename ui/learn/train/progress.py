"""Training figures from the attempts and the mined games, and what to work on next."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.training.study import FAULTS
from engine.training.topics import TOPICS
from ui.kit.charts import mean
from ui.kit.translation import Message
from ui.learn.advice.advice import Percent
from ui.learn.advice.patterns import name_in_words
from ui.learn.train.mining import MinedGame
from ui.learn.train.modes import OWN_GAME
from ui.learn.train.plans import LESSON_SETTINGS, Order, lesson_steps
from ui.records.attempt import Attempt

RECENT_ATTEMPTS, RECENT_GAMES, GAMES_IN_A_TREND = 20, 50, 10

_ENOUGH_ATTEMPTS, _ENOUGH_GAMES, _ENOUGH_IN_A_TOPIC = 12, 5, 4
_OFTEN_MISSED = 2
_GOOD_ACCURACY = 0.8
# Forced guesses must have lost this many recent games, and this share of all that were lost.
_FORCED_LOSSES, _FORCED_SHARE = 3, 1 / 3


class Showing(NamedTuple):
    """How some attempts went. `time_ms` is the median of those solved without a hint."""

    attempts: int
    accuracy: float | None
    time_ms: int | None

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Showing":
        times = sorted(each.time_ms for each in attempts if each.right and not each.helped)
        accuracy = sum(each.right for each in attempts) / len(attempts) if attempts else None
        return cls(len(attempts), accuracy, times[len(times) // 2] if times else None)


class Suggestion(NamedTuple):
    topic: str
    sentences: list[Message]


def pending_drills(games: Sequence[MinedGame], attempts: Sequence[Attempt]) -> list[Order]:
    """The moments not yet solved without help: those never tried first, the worst, the newest.

    A game's further moments of one topic wait behind the others, as they are often much alike.
    """
    tries = Counter(each.exercise for each in attempts)
    done_with = {each.exercise for each in attempts if each.right and not each.helped}
    ranks: dict[Order, tuple[int, int, int]] = {}
    for record, moments, _ in games:
        alike: Counter[str] = Counter()
        for move, fault, exercise, topic in sorted(moments, key=lambda m: FAULTS.index(m.fault)):
            alike[topic] += 1
            if exercise not in done_with:
                # Two endings of one game share their earlier moments.
                done_with.add(exercise)
                order = Order(topic, OWN_GAME, None, record.id, move, exercise)
                ranks[order] = tries[exercise], alike[topic], FAULTS.index(fault)
    return sorted(ranks, key=ranks.__getitem__)


class Progress:
    """`attempts` are oldest first, and `games` newest first."""

    def __init__(self, attempts: Sequence[Attempt], games: Sequence[MinedGame]) -> None:
        self._attempts = attempts
        self._by_topic: dict[str, list[Attempt]] = {topic: [] for topic in TOPICS}
        for attempt in attempts:
            self._by_topic.get(attempt.topic, []).append(attempt)
        # A game that was taken back and played on repeats the moments of its first ending.
        self._games = [game for game in games if not game.record.continued]
        self.recent_games = self._games[:RECENT_GAMES]
        self.missed = Counter(topic for game in self.recent_games for topic in _missed_in(game))
        self.lesson_steps = lesson_steps(attempts)

    def has_learnt(self, topic: str) -> bool:
        return self.lesson_steps[topic] >= len(LESSON_SETTINGS)

    def recent(self, topic: str) -> Showing:
        return Showing.of(self._by_topic[topic][-RECENT_ATTEMPTS:])

    def by_day(self, topic: str) -> dict[str, Showing]:
        ordered = sorted(self._by_topic[topic], key=lambda each: each.day)
        return {day: Showing.of([*same]) for day, same in groupby(ordered, lambda each: each.day)}

    def misses_by_game(self, topic: str) -> list[tuple[int, float]]:
        """For each game, oldest first: when it ended, and the moving average of misses a game."""
        games = self._games[::-1]
        counts = [_missed_in(game).count(topic) for game in games]
        return [
            (game.record.ended, mean(counts[max(0, end - GAMES_IN_A_TREND) : end]))
            for end, game in enumerate(games, 1)
        ]

    @property
    def loses_to_forced_guesses(self) -> bool:
        lost = [game for game in self.recent_games if game.record.outcome == "lost"]
        forced = sum(game.lost_to_a_forced_guess for game in lost)
        return forced >= max(_FORCED_LOSSES, _FORCED_SHARE * len(lost))

    def suggestion(self, percent: Percent) -> Suggestion:
        topic, reason = self._weakness(percent) or self._next_lesson()
        is_scant = len(self._attempts) < _ENOUGH_ATTEMPTS and len(self._games) < _ENOUGH_GAMES
        return Suggestion(topic, [Message("train.next.scant"), reason] if is_scant else [reason])

    def _weakness(self, percent: Percent) -> tuple[str, Message] | None:
        [(missed, count)] = self.missed.most_common(1) or [("", 0)]
        tried = ((self.recent(topic), topic) for topic in TOPICS)
        accuracies = [(s.accuracy or 0, t) for s, t in tried if s.attempts >= _ENOUGH_IN_A_TOPIC]
        accuracy, topic = min(accuracies, default=(1, ""))
        if accuracy < _GOOD_ACCURACY and count < _OFTEN_MISSED:
            return topic, _reason("inaccurate", topic, accuracy=percent(accuracy))
        if count:
            games = Message("train.last_games", {"count": len(self.recent_games)})
            return missed, _reason("missed", missed, count=count, games=games)
        return None

    def _next_lesson(self) -> tuple[str, Message]:
        """What to suggest when no topic is weak. A well-drilled topic needs no lesson."""
        for topic in TOPICS:
            if not self.has_learnt(topic) and self.recent(topic).attempts < _ENOUGH_IN_A_TOPIC:
                return topic, _reason("lesson", topic)
        slowest = max(TOPICS, key=lambda topic: self.recent(topic).time_ms or 0)
        return slowest, _reason("slow", slowest)


def _missed_in(game: MinedGame) -> list[str]:
    return [moment.topic for moment in game.moments if moment.fault != "hesitation"]


def _reason(kind: str, topic: str, **values: object) -> Message:
    return Message(f"train.next.{kind}", {"name": name_in_words(topic), **values})
