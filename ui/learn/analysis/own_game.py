"""Bringing a game to the analysis board. For the game in progress, that is help like any other."""

from collections.abc import Callable

from engine.grid import Cell
from engine.position import Position
from ui.game.log import Log
from ui.game.session import Session


def frame_of(log: Log, moves_made: int) -> tuple[Position, Cell | None]:
    """A finished game's position, and any cell that was opened next. A loss is taken back."""
    position = log.game_before(moves_made).position
    while position.status == "lost":
        moves_made -= 1
        position = log.game_before(moves_made).position
    move = log.moves[moves_made] if moves_made < len(log.moves) else None
    is_click = move and move.kind in ("open", "chord") and position.opened
    return position, (move.x, move.y) if move and is_click else None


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
