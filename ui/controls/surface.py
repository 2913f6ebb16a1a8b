"""What the controls need from the board they are attached to."""

from collections.abc import Callable
from typing import Protocol

from engine.grid import Cell
from engine.position import Position
from ui.controls.intents import InputDevice, Intent
from ui.controls.viewport import Viewport
from ui.kit.translation import Message
from ui.settings import Settings

Act = Callable[[Intent, Cell, InputDevice], None]


class Surface(Protocol):
    settings: Settings
    viewport: Viewport
    # None until a board is dealt.
    position: Position | None
    # A covered board shows no position, and an input on it only asks to uncover it.
    covered: bool

    @property
    def cursor(self) -> Cell: ...

    def act(self, intent: Intent, cell: Cell, device: InputDevice) -> None: ...

    def ask_to_uncover(self) -> None: ...

    def ask_for_next_game(self) -> None: ...

    def view_moved(self, *, settled: bool) -> None:
        """The viewport changed; `settled` once the gesture that changed it is over."""

    def hovered(self) -> Cell | None:
        """The cell under the mouse."""

    def focus(self, cell: Cell) -> None:
        """Put the cursor and the page's focus on a cell."""

    def announce(self, message: Message) -> None: ...


def reveal(surface: Surface, cell: Cell) -> None:
    """Bring a cell of a zoomed board into view."""
    if surface.viewport.zoomed:
        surface.viewport.reveal(cell)
        surface.view_moved(settled=True)
