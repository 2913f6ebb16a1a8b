"""The zoom that the player last had on each size of board, for the next game of that size."""

import json
import math

from ui.controls.viewport import View
from ui.kit.device import Preferences
from ui.kit.storage import UNREADABLE

_PREFIX = "minesweeper.zoom."


class Zooms:
    """They belong to this screen, so they are not settings, which a backup would carry away."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def last(self, size: tuple[int, int]) -> View | None:
        try:
            stored = json.loads(self._preferences.get(_key(size)) or "[]")
            zoom, x, y = (number for number in stored if math.isfinite(number))
        except UNREADABLE:
            return None
        return zoom, x, y

    def keep(self, size: tuple[int, int], view: View | None) -> None:
        self._preferences.set(_key(size), json.dumps(view) if view else None)


def _key(size: tuple[int, int]) -> str:
    return f"{_PREFIX}{size[0]}x{size[1]}"
