"""The zoom that the player last had on each size of board, for the next game of that size."""

import math

from engine import Spec
from ui.controls.viewport import View
from ui.game.session import Session
from ui.kit.device import Preferences

_PREFIX = "minesweeper.zoom."


class Zooms:
    """Zooms suit only this device, so they are kept out of the settings, which are backed up."""

    def __init__(self, session: Session, preferences: Preferences) -> None:
        self._session = session
        self._preferences = preferences

    def carry_over(self) -> bool:
        """Start the game in the middle at that zoom. False if it has been played or zoomed."""
        play = self._session.play
        if play.own_moves or play.screen.view is not None:
            return False
        self._session.note_view(self._first_view(play.setup.spec))
        return True

    def keep(self, view: View | None) -> None:
        """The player has zoomed or panned the game on the screen."""
        self._session.note_view(view)
        self._preferences.set(_key(self._session.play.setup.spec), str(view[0]) if view else None)
        self._session.save()

    def _first_view(self, spec: Spec) -> View | None:
        try:
            zoom = float(self._preferences.get(_key(spec)) or "")
        except ValueError:
            return None
        return (zoom, spec.width / 2, spec.height / 2) if math.isfinite(zoom) else None


def _key(spec: Spec) -> str:
    return f"{_PREFIX}{spec.width}x{spec.height}"
