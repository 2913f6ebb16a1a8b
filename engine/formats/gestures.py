"""Mouse events for a game's clicks, made where its pointer was."""

from collections import deque
from collections.abc import Iterator
from itertools import takewhile
from operator import itemgetter
from typing import NamedTuple

from ..game import Game
from ..grid import Cell
from .limits import MAX_EVENTS, MAX_MOVES
from .recording import Event
from .replay import Sample

# A longer path is thinned, so that it and the clicks stay within what we can read back.
_MAX_SAMPLES = MAX_EVENTS - 3 * MAX_MOVES


class Gesture(NamedTuple):
    """The names of the events of one click. `cell` is None outside the board."""

    t: int
    names: tuple[str, ...]
    cell: Cell | None


def along_path(
    gestures: list[Gesture], path: list[Sample], game: Game, size: int
) -> Iterator[Event]:
    """Clicks and movements in order, for cells of `size` pixels. `game` is how they end."""
    width, height = game.grid.width, game.grid.height
    outside = width * size, height * size
    ahead = deque(
        (
            t,
            "mv",
            *((int(x * size), int(y * size)) if 0 <= x < width and 0 <= y < height else outside),
        )
        for t, x, y in sorted(path, key=itemgetter(0))[:: len(path) // _MAX_SAMPLES + 1]
    )
    pointer: Cell | None = None
    started = False
    for t, names, cell in gestures:
        follows_pointer = cell is not None and names != ("pf",)
        for _ in range(_steps_before(ahead, t, cell if follows_pointer else None, size, started)):
            step = ahead.popleft()
            pointer = None if step[2:] == outside else step[2:]
            if started:
                yield step
        place = (
            outside if cell is None else _place(cell, pointer if follows_pointer else None, size)
        )
        yield from ((t, name, *place) for name in names)
        started |= follows_pointer
    if game.status == "playing":
        yield from ahead


def _steps_before(ahead: deque[Event], t: int, cell: Cell | None, size: int, started: bool) -> int:
    """How many movements come before a click. Those of its own millisecond may lie either side."""
    count = 0
    for number, (step_ms, _, x, y) in enumerate(takewhile(lambda step: step[0] <= t, ahead), 1):
        if step_ms < t or (x // size, y // size) == cell:
            count = number
            # Movements before the first opening are no part of the path.
            if step_ms == t and not started:
                break
    return count


def _place(cell: Cell, pointer: Cell | None, size: int) -> Cell:
    """The cell's pixel that is nearest to the pointer, or without one its centre."""
    left, top = cell[0] * size, cell[1] * size
    x, y = pointer or (left + size // 2, top + size // 2)
    return min(max(x, left), left + size - 1), min(max(y, top), top + size - 1)
