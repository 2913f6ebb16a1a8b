"""What the mouse did in a game besides its moves: its path, and clicks that missed the board."""

import json
import math
from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from engine import Board
from engine.tally import Miss
from ui.kit.dates import YEAR_9999
from ui.kit.packing import from_steps, from_text, packed, steps, to_text, unpacked
from ui.storage.database import UNREADABLE

# A time on the clock of the moves, and x and y in cells from the board's top left corner.
Sample = tuple[int, float, float]

# Positions are kept in these parts of a cell, here and in ui/static/boot/mouse.js.
STEPS_IN_A_CELL = 32
MOST_SAMPLES = 20_000


class Trace(NamedTuple):
    """The path holds only places on the board. It is empty for a game played without a mouse."""

    path: tuple[Sample, ...] = ()
    misses: tuple[Miss, ...] = ()

    @classmethod
    def of_file(cls, board: Board, path: Iterable[Sample], misses: Iterable[Miss]) -> "Trace":
        on_board = (
            (t, round(x * STEPS_IN_A_CELL), round(y * STEPS_IN_A_CELL))
            for t, x, y in path
            if 0 <= x < board.width and 0 <= y < board.height
        )
        return cls(_path_of(on_board), tuple(misses))

    @classmethod
    def of_stretches(cls, stretches: Iterable[str], until: int) -> "Trace":
        """From the stretches that the page recorded, each a text of the form `t,x,y,t,x,y`."""
        return cls(_path_of(sample for sample in _samples_in(stretches) if sample[0] <= until))

    @classmethod
    def from_log(cls, text: str) -> "Trace":
        """From a stored log. Damage here must not cost the game its moves, so it gives nothing."""
        try:
            stored = json.loads(text)
            columns = unpacked(from_text(stored["path"])) if "path" in stored else []
            path = _path_of(zip(*map(from_steps, columns), strict=True))
            missed = (Miss(int(t), kind) for t, kind in stored.get("missed", ()))
            return cls(path, tuple(miss for miss in missed if miss.kind in ("left", "right")))
        except UNREADABLE:
            return cls()

    def log_fields(self) -> dict[str, object]:
        """What `from_log` reads."""
        fields: dict[str, object] = {"missed": self.misses} if self.misses else {}
        if self.path:
            times = [t for t, _, _ in self.path]
            across = [round(x * STEPS_IN_A_CELL) for _, x, _ in self.path]
            down = [round(y * STEPS_IN_A_CELL) for _, _, y in self.path]
            fields["path"] = to_text(packed([steps(times), steps(across), steps(down)]))
        return fields

    @property
    def length(self) -> float | None:
        """In cells."""
        if not self.path:
            return None
        return sum(math.dist(one[1:], other[1:]) for one, other in pairwise(self.path))

    def trail(self, start: float, end: float) -> list[tuple[float, float]]:
        """Where the pointer was at `start`, and every place that it reached up to `end`."""
        first, last = (bisect_right(self.path, t, key=itemgetter(0)) for t in (start, end))
        return [(x, y) for _, x, y in self.path[max(first - 1, 0) : max(last, 1)]]


def stretches_before(stretches: Iterable[str], time_ms: int) -> list[str]:
    """The path that a game keeps when its clock is put back to this time."""
    kept = [number for sample in _samples_in(stretches) if sample[0] < time_ms for number in sample]
    return [",".join(map(str, kept))] if kept else []


def _samples_in(stretches: Iterable[str]) -> list[tuple[int, int, int]]:
    samples: list[tuple[int, int, int]] = []
    for stretch in stretches:
        with suppress(ValueError):
            numbers = [*map(int, stretch.split(","))]
            if max(map(abs, numbers)) < YEAR_9999:
                samples += zip(numbers[::3], numbers[1::3], numbers[2::3], strict=False)
    return sorted(samples, key=itemgetter(0))


def _path_of(samples: Iterable[tuple[int, ...]]) -> tuple[Sample, ...]:
    kept = list(samples)
    if len(kept) > MOST_SAMPLES:
        kept = [*kept[: -1 : math.ceil(len(kept) / (MOST_SAMPLES - 1))], kept[-1]]
    path = [(t, x / STEPS_IN_A_CELL, y / STEPS_IN_A_CELL) for t, x, y in kept]
    # A single point is not a path: the mouse just lay on the board during a touch game.
    return tuple(path) if len(path) > 1 else ()
