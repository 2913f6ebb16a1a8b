"""The zoom that the player last had on each size of board, for the next game of that size."""

import math

from ui.controls.viewport import View
from ui.kit.device import Preferences

_PREFIX = "minesweeper.zoom."


class Zooms:
    """Zooms suit only this device, so they are kept out of the settings, which are backed up."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def first_view(self, size: tuple[int, int]) -> View | None:
        """The middle of the board, at that zoom."""
        try:
            zoom = float(self._preferences.get(_key(size)) or "")
        except ValueError:
            return None
        return (zoom, size[0] / 2, size[1] / 2) if math.isfinite(zoom) else None

    def keep(self, size: tuple[int, int], view: View | None) -> None:
        self._preferences.set(_key(size), str(view[0]) if view else None)


def _key(size: tuple[int, int]) -> str:
    return f"{_PREFIX}{size[0]}x{size[1]}"
