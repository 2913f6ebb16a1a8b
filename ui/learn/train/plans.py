"""What each way of training asks next. A plan only chooses: it makes and stores nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from itertools import chain
from typing import NamedTuple

from engine.random_stream import RandomStream
from engine.training.topics import GUESSING, TOPICS
from ui.learn.train.modes import DAILY, LESSON, MOMENT, OWN_GAME, PRACTICE, TIMED
from ui.learn.train.schedule import Review, reviews
from ui.records.attempt import Attempt

LESSON_SETTINGS = ("bare", "bare", "reduced", "reduced", "game", "game")
# At about fifteen seconds each, they take three minutes.
ROUND = 12
TIMED_MS, TIMED_MISSES = 180_000, 3

OWN_IN_A_ROUND = 4
_FEWEST_TOPICS, _MOST_TOPICS = 4, 6
_NEW_TOPICS_A_DAY = 2
_MISSED_TOPICS_A_DAY = 3
# A timed run draws on this many topics, and moves on by one for each second exercise.
_TIMED_WINDOW = 5


class Order(NamedTuple):
    """An exercise to make: a fresh one, or the position before a `move` of a `game`."""

    topic: str
    setting: str
    facing: int | None = None
    game: str = ""
    move: int = 0
    exercise: str = ""


# The moments from real games that are still to be solved, the most pressing first.
Pending = Callable[[], Sequence[Order]]


class Plan:
    """`earlier` are the player's attempts before this sitting, and `done` those within it."""

    mode = ""
    # The topic, where the player has chosen it and so knows it.
    topic: str | None = None
    # The attempts of an earlier sitting that this one completes.
    begun: Sequence[Attempt] = ()

    def __init__(self, earlier: Sequence[Attempt]) -> None:
        self._facings = {each.topic: each.facing for each in earlier}
        # Orders whose game has gone, or is too tangled.
        self.unusable: set[Order] = set()

    def progress(self, done: Sequence[Attempt]) -> tuple[int, int] | None:
        """How many exercises the player has finished, and the total."""
        return len(done), ROUND

    def next(self, done: Sequence[Attempt]) -> Order | None:
        raise NotImplementedError

    def _fresh(self, topic: str, setting: str, done: Sequence[Attempt]) -> Order:
        """Order a new position, a quarter turn from the topic's last. A bare one is not turned."""
        last = (self._facings | {each.topic: each.facing for each in done}).get(topic, 0)
        return Order(topic, setting, None if setting == "bare" else (last + 1) % 4)

    def _own(self, pending: Sequence[Order], done: Sequence[Attempt]) -> Order | None:
        asked = {each.exercise for each in done}
        usable = (order for order in pending if order not in self.unusable)
        return next((order for order in usable if order.exercise not in asked), None)


def lesson_steps(attempts: Sequence[Attempt]) -> Counter[str]:
    """By topic, how many of its lesson's exercises have been solved, over all the tries."""
    return Counter(each.topic for each in attempts if each.mode == LESSON and each.right)


class Lesson(Plan):
    """It goes on where it was left, and a miss brings another position of the same kind."""

    mode = LESSON
    topic: str

    def __init__(self, earlier: Sequence[Attempt], topic: str) -> None:
        super().__init__(earlier)
        self.topic = topic
        self._start = lesson_steps(earlier)[topic] % len(LESSON_SETTINGS)

    def progress(self, done: Sequence[Attempt]) -> tuple[int, int]:
        return self._start + sum(each.right for each in done), len(LESSON_SETTINGS)

    def next(self, done: Sequence[Attempt]) -> Order | None:
        step, steps = self.progress(done)
        return self._fresh(self.topic, LESSON_SETTINGS[step], done) if step < steps else None


def daily_attempts(attempts: Sequence[Attempt], day: date) -> list[Attempt]:
    """A sitting that runs past midnight belongs to the day on which it began."""
    daily = [each for each in attempts if each.mode == DAILY]
    began = {each.sitting: each.day for each in reversed(daily)}
    return [each for each in daily if began[each.sitting] == day.isoformat()]


class Daily(Plan):
    """Today's training: moments from real games between fresh positions of what is due.

    It begins with what was last `missed` in a game: that position, or once it was tried, its topic.
    """

    mode = DAILY

    def __init__(
        self, earlier: Sequence[Attempt], today: date, pending: Pending, missed: Sequence[Order]
    ) -> None:
        super().__init__(earlier)
        tried = {each.exercise for each in earlier}
        self._openings = [order for order in missed[:1] if order.exercise not in tried]
        self._has_missed = bool(missed)
        self._pending = pending
        todays = daily_attempts(earlier, today)
        # A round that was left half done is finished first.
        self.begun = todays[len(todays) // ROUND * ROUND :]
        first = [order.topic for order in missed[:_MISSED_TOPICS_A_DAY]]
        self._topics = _topics_for(first, reviews(set(earlier) - set(self.begun)), today)
        self._met = Counter(
            each.topic for each in earlier if each.right or each.setting == OWN_GAME
        )

    def progress(self, done: Sequence[Attempt]) -> tuple[int, int]:
        return len(self.begun) + len(done), ROUND

    def next(self, done: Sequence[Attempt]) -> Order | None:
        so_far = [*self.begun, *done]
        if len(so_far) >= ROUND:
            return None
        is_own = [each.setting == OWN_GAME for each in so_far]
        may_be_own = sum(is_own) < OWN_IN_A_ROUND and not any(is_own[-1:])
        pending = self._openings if self._has_missed and not so_far else self._pending()
        if may_be_own and (order := self._own(pending, so_far)):
            return order
        fresh = [each for each in so_far if each.setting != OWN_GAME]
        solved = Counter(each.topic for each in fresh if each.right)
        asked = Counter(each.topic for each in fresh)
        others = [topic for topic in self._topics if not so_far or topic != so_far[-1].topic]
        # A miss comes back within the round, but it does not crowd out the other topics.
        topic = min(others, key=lambda topic: solved[topic] + asked[topic])
        met = self._met[topic] + sum(each.right for each in done if each.topic == topic)
        return self._fresh(topic, "bare" if not met else "reduced" if met % 2 else "game", done)


def _topics_for(first: list[str], met: dict[str, Review], today: date) -> list[str]:
    """After `first`: what is due, a little that is new, and if that is too few, what is due next.

    What was missed in its last drill goes ahead of what has only waited long.
    """
    others = [topic for topic in TOPICS if topic not in first]
    known = sorted(filter(met.__contains__, others), key=lambda topic: met[topic].due)
    new = [topic for topic in others if topic not in met]
    due = [topic for topic in known if met[topic].due <= today]
    chosen = first + sorted(due, key=lambda topic: not met[topic].was_missed)
    chosen += new[: max(0, min(_NEW_TOPICS_A_DAY, _MOST_TOPICS - len(chosen)))]
    rest = [topic for topic in chain(known, new) if topic not in chosen]
    return chosen + rest[: max(0, _FEWEST_TOPICS - len(chosen))]


class Practice(Plan):
    """A round of one topic."""

    mode = PRACTICE
    topic: str

    def __init__(self, earlier: Sequence[Attempt], topic: str) -> None:
        super().__init__(earlier)
        self.topic = topic

    def next(self, done: Sequence[Attempt]) -> Order | None:
        setting = "game" if len(done) % 2 else "reduced"
        return self._fresh(self.topic, setting, done) if len(done) < ROUND else None


class OwnGames(Plan):
    """A round of moments from real games."""

    mode = PRACTICE

    def __init__(self, earlier: Sequence[Attempt], pending: Pending) -> None:
        super().__init__(earlier)
        self._orders = pending()[:ROUND]

    def progress(self, done: Sequence[Attempt]) -> tuple[int, int]:
        return len(done), len(self._orders) - len(self.unusable)

    def next(self, done: Sequence[Attempt]) -> Order | None:
        return self._own(self._orders, done)


class OneMoment(Plan):
    """Find it yourself: one position, until it is solved."""

    mode = MOMENT

    def __init__(self, move: int) -> None:
        super().__init__(())
        self._order = Order("", OWN_GAME, move=move)

    def progress(self, done: Sequence[Attempt]) -> None:
        return None

    def next(self, done: Sequence[Attempt]) -> Order | None:
        is_over = self.unusable or any(each.right for each in done)
        return None if is_over else self._order


def best_score(attempts: Sequence[Attempt]) -> int:
    scores = Counter(each.sitting for each in attempts if each.mode == TIMED and each.right)
    return max(scores.values(), default=0)


class TimedRun(Plan):
    """It grows harder as it goes. It has no guesses, as those take time to judge."""

    mode = TIMED

    def __init__(self, earlier: Sequence[Attempt], seed: bytes) -> None:
        super().__init__(earlier)
        self._seed = seed
        self.best = best_score(earlier)

    def progress(self, done: Sequence[Attempt]) -> None:
        return None

    def next(self, done: Sequence[Attempt]) -> Order | None:
        if sum(not each.right for each in done) >= TIMED_MISSES:
            return None
        reached = [topic for topic in TOPICS if topic != GUESSING][: 2 + len(done) // 2]
        is_top = len(reached) == len(TOPICS) - 1
        window = reached[2:] if is_top else reached[-_TIMED_WINDOW:]
        topic = window[RandomStream(self._seed, str(len(done))).below(len(window))]
        return self._fresh(topic, "reduced", done)
