"""What the screen adds to a game. It is saved with the game, and no rule depends on it."""

from collections.abc import Iterable
from typing import Literal

from ui.controls.viewport import View

Pause = Literal["request", "hidden", "screen"]


class ScreenState:
    def __init__(self, view: View | None = None, stretches: Iterable[str] = ()) -> None:
        # The zoom, and the point of the board in the middle of the view.
        self.view = view
        self.paused: Pause | None = None
        # The mouse's path, as `Trace.of_stretches` takes it.
        self.stretches = list(stretches)
        # The query of the link that led to the game, as the player gave it.
        self.reached_by: str | None = None
