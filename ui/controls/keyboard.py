"""The keys that work on a board. They mean the same in flag mode and out of it."""

from typing import Literal, NamedTuple

from engine.grid import Cell
from ui.controls.intents import Intent
from ui.controls.surface import Surface, reveal
from ui.controls.viewport import Viewport
from ui.kit.translation import Message

INTENTS: dict[str, Intent] = {"enter": "open", " ": "open", "f": "mark", "c": "chord"}
NEXT_GAME = " "
PRESS_A_BUTTON = ("enter", " ")
# A step of 0 fits the board to the view.
ZOOM_STEPS = {"+": 1, "=": 1, "-": -1, "0": 0}

_PAGE = 5
_FAR = 1000
_STEPS = {
    "arrowleft": (-1, 0),
    "arrowright": (1, 0),
    "arrowup": (0, -1),
    "arrowdown": (0, 1),
    "pageup": (0, -_PAGE),
    "pagedown": (0, _PAGE),
    "home": (-_FAR, 0),
    "end": (_FAR, 0),
}
_STEPS_WITH_CONTROL = {"home": (-_FAR, -_FAR), "end": (_FAR, _FAR)}


class Key(NamedTuple):
    """A key going down. Its name is in lower case."""

    name: str
    time: float
    # Where the page's focus is. `elsewhere` is in a screen, and not on this board.
    focus: Literal["board", "control", "page", "elsewhere"]
    control: bool = False
    repeat: bool = False


def is_step(key: Key) -> bool:
    return key.name in (_STEPS_WITH_CONTROL if key.control else _STEPS)


def move_cursor(surface: Surface, key: Key) -> None:
    cell = surface.cursor
    # The first arrow only brings the cursor to the board.
    if key.focus == "board":
        cell = step(surface.viewport, cell, key.name, key.control)
        if cell == surface.cursor:
            surface.announce(Message(f"announce.edge.{_side_of(key.name)}"))
    surface.focus(cell)
    reveal(surface, cell)


def zoom(surface: Surface, key: Key, *, keep_cursor: bool) -> None:
    if steps := ZOOM_STEPS[key.name]:
        surface.viewport.zoom_by(steps)
    else:
        surface.viewport.fit()
    if keep_cursor:
        surface.viewport.reveal(surface.cursor)
    surface.view_moved(settled=True)


def step(viewport: Viewport, cursor: Cell, name: str, control: bool) -> Cell:
    """Where a key takes the cursor, going by the board as it is turned on screen."""
    column, row = viewport.place_of(cursor)
    across, down = (_STEPS_WITH_CONTROL if control else _STEPS)[name]
    return viewport.cell_in(
        max(0, min(viewport.columns - 1, column + across)),
        max(0, min(viewport.rows - 1, row + down)),
    )


def _side_of(name: str) -> str:
    across, down = _STEPS[name]
    if across:
        return "left" if across < 0 else "right"
    return "top" if down < 0 else "bottom"
