"""Mouse events for a game's clicks, made where its pointer was."""

from collections import deque
from itertools import takewhile
from operator import itemgetter
from typing import NamedTuple

from ...game import Game
from ...grid import Cell
from ..limits import MAX_EVENTS, MAX_MOVES
from ..parsed_file import Event
from ..replay import Sample

# A longer path is thinned, so that it and the clicks stay within what we can read back.
_MAX_SAMPLES = MAX_EVENTS - 3 * MAX_MOVES


class Gesture(NamedTuple):
    """The names of the events of one click. `cell` is None outside the board."""

    t: int
    names: tuple[str, ...]
    cell: Cell | None
    # A right click on an open cell counts at its release, when the pointer may have moved on.
    may_slide: bool = False


def along_path(gestures: list[Gesture], path: list[Sample], game: Game, size: int) -> list[Event]:
    """Clicks and movements in order. Cells are `size` pixels; `game` is the final position."""
    width, height = game.grid.width, game.grid.height
    outside = width * size, height * size
    ahead: deque[Event] = deque()
    for t, x, y in sorted(path, key=itemgetter(0))[:: len(path) // _MAX_SAMPLES + 1]:
        is_inside = 0 <= x < width and 0 <= y < height
        ahead.append((t, "mv", *((int(x * size), int(y * size)) if is_inside else outside)))
    events: list[Event] = []
    pointer: Cell | None = None
    started = False
    for t, names, cell, may_slide in gestures:
        aim = None if names == ("pf",) else cell
        steps = [ahead.popleft() for _ in range(_steps_before(ahead, t, aim, size, started))]
        if steps:
            pointer = None if steps[-1][2:] == outside else steps[-1][2:]
        if may_slide and (slide := _slide(events[-1], steps, t, cell, size)):
            events += slide
            continue
        place = outside if cell is None else _place(cell, pointer if aim else None, size)
        events += steps if started else ()
        events += ((t, name, *place) for name in names)
        started |= aim is not None
    events += ahead if game.status == "playing" else ()
    return events


def _slide(last: Event, steps: list[Event], t: int, cell: Cell | None, size: int) -> list[Event]:
    """Add a right press where the steps leave the cell, and its release after the last step."""
    trail = [last, *steps]
    inside = [index for index, (*_, x, y) in enumerate(trail) if (x // size, y // size) == cell]
    if not inside or inside[-1] == len(steps):
        return []
    leaving = inside[-1]
    press_ms, _, x, y = trail[leaving]
    return [*steps[:leaving], (press_ms, "rc", x, y), *steps[leaving:], (t, "rr", *steps[-1][2:])]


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
