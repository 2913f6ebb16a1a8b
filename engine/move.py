"""One entry of a game's log."""

from typing import NamedTuple

MARKS = ("flag", "question", "clear")
KINDS = ("open", "chord", *MARKS)


class MoveError(ValueError):
    """A move of an unknown kind, or one that is off the board."""


class Move(NamedTuple):
    """`kind` at column `x` and row `y`, made `t` milliseconds into the game."""

    t: int
    kind: str
    x: int
    y: int
