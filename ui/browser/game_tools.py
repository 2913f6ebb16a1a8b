"""What can be done with the game on the screen, from the menu as well as from the bars."""

from collections.abc import Callable
from typing import NamedTuple


class GameTools(NamedTuple):
    hint: Callable[[], None]
    odds: Callable[[], None]
    share: Callable[[], None]
    zoom_by: Callable[[int], None]
