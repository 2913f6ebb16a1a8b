"""Bringing the game in progress to the analysis board, which is help like any other."""

from collections.abc import Callable

from engine.position import Position
from ui.game.session import Session


def has_live_position(session: Session) -> bool:
    return session.play.status == "playing" and not session.dealing


def take_live_position(
    session: Session,
    confirm: Callable[[Callable[[], object]], object],
    take: Callable[[Position], object],
) -> None:
    """`confirm` asks whether to give up the ranking, and calls back if the player agrees."""
    asked_of = session.play.id

    def grant() -> None:
        # Another tab can end the game while the question is open.
        play = session.play
        if play.id == asked_of and has_live_position(session) and play.position:
            session.assist()
            take(play.position)

    if session.play.kind.refereed:
        confirm(grant)
    else:
        grant()
