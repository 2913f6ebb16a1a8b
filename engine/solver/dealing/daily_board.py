"""One no-guess board for each date, the same for everyone and for ever."""

import datetime
from hashlib import sha256
from typing import NamedTuple

from ...random_stream import RandomStream
from ...spec import Spec

# Upright, and narrow enough for a fingertip on each cell of a phone without scrolling.
_WIDTH, _HEIGHT = 10, 14
_FROM_MONDAY = (
    (20, "easy"),
    (22, "easy"),
    (22, "medium"),
    (24, "medium"),
    (26, "medium"),
    (26, "hard"),
    (28, "hard"),
)
_MARGIN = 2
# It does not follow the version of new games, so that a day's board never changes.
_RULES = 1


class Daily(NamedTuple):
    """The arguments of `engine.generate`."""

    spec: Spec
    seed: bytes
    x: int
    y: int
    rules: int


def daily(day: datetime.date | str) -> Daily:
    """The board for a date, or for its ISO form such as "2027-01-31"."""
    if isinstance(day, str):
        day = datetime.date.fromisoformat(day)
    if not isinstance(day, datetime.date):
        raise ValueError(f"a day is a date or a string such as '2027-01-31', not {day!r}")
    seed = sha256(f"daily 1 {day.year:04}-{day.month:02}-{day.day:02}".encode()).digest()
    mines, grade = _FROM_MONDAY[day.weekday()]
    stream = RandomStream(seed, "first cell")
    x = _MARGIN + stream.below(_WIDTH - 2 * _MARGIN)
    y = _MARGIN + stream.below(_HEIGHT - 2 * _MARGIN)
    return Daily(Spec(_WIDTH, _HEIGHT, mines, no_guess=True, grade=grade), seed, x, y, _RULES)
