"""Sentences that point at cells."""

from collections.abc import Callable
from typing import NamedTuple

from engine.grid import Cell
from ui.kit.translation import Message

Percent = Callable[[float], str]


class Advice(NamedTuple):
    """Sentences, with the `marks` and lettered `tags` that they point at.

    It leads with the `name` of a pattern or a topic, if it has one, which links to its lesson.
    """

    sentences: list[Message]
    marks: dict[Cell, str]
    tags: dict[Cell, str]
    cell: Cell | None = None
    name: str | None = None


def plain(key: str, **values: object) -> Advice:
    return Advice([Message(key, values)], {}, {})
