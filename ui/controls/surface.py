"""What the controls need from the board they are attached to."""

from typing import Protocol

from engine import Game
from engine.grid import Cell
from ui.controls.intents import InputDevice, Intent
from ui.controls.viewport import Viewport
from ui.settings import Settings


class Surface(Protocol):
    settings: Settings
    viewport: Viewport
    game: Game | None

    def act(self, intent: Intent, cell: Cell, device: InputDevice) -> None: ...

    def view_moved(self, *, settled: bool) -> None:
        """The viewport changed; `settled` once the gesture that changed it is over."""
