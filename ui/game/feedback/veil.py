"""What lies over the live board: the pause, or the wait for a board."""

from typing import Literal

from ui.game.session import Session

Veil = Literal["paused", "dealing"]


def veil_of(session: Session) -> Veil | None:
    """A screen pauses the game with no veil, and a board that is dealt at once needs none."""
    if session.play.screen.paused in ("request", "hidden"):
        return "paused"
    return "dealing" if session.dealing and session.dealing.progress is not None else None
