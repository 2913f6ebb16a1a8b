"""What the screen adds to a game. It is saved with the game, and no rule depends on it."""

from dataclasses import dataclass, field
from typing import Literal

from ui.controls.viewport import View

Pause = Literal["request", "hidden", "screen"]


@dataclass
class ScreenState:
    # The zoom, and the point of the board in the middle of the view.
    view: View | None = None
    paused: Pause | None = None
    # The mouse's path, as `Trace.of_stretches` takes it.
    stretches: list[str] = field(default_factory=list)
    # The query of the link that led to the game, as the player gave it.
    reached_by: str | None = None
