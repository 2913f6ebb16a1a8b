"""The keys that work on a board. They mean the same in flag mode and out of it."""

from engine.grid import Cell
from ui.controls.intents import Intent
from ui.controls.viewport import Viewport

INTENTS: dict[str, Intent] = {"enter": "open", " ": "open", "f": "mark", "c": "chord"}
ZOOM_STEPS = {"+": 1, "=": 1, "-": -1}
FIT_KEY = "0"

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


def step(viewport: Viewport, cursor: Cell, key: str, control: bool) -> Cell | None:
    """Where a key takes the cursor, going by the board as it is turned on screen."""
    steps = _STEPS_WITH_CONTROL if control else _STEPS
    if key not in steps:
        return None
    column, row = viewport.place_of(cursor)
    across, down = steps[key]
    return viewport.cell_in(
        max(0, min(viewport.columns - 1, column + across)),
        max(0, min(viewport.rows - 1, row + down)),
    )
