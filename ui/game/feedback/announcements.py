"""What a screen reader hears after a move."""

from engine import Game, Move
from ui.kit.translation import Message


def announce_move(game: Game, move: Move, changed: int) -> Message:
    if game.status != "playing":
        return Message(f"announce.{game.status}")
    if not changed:
        return Message("announce.nothing")
    if move.kind not in ("open", "chord"):
        return Message(f"announce.{move.kind}", {"left": game.mines_left})
    if changed.bit_count() > 1 or move.kind == "chord":
        return Message("announce.opened", {"count": changed.bit_count()})
    number = game.board.number(move.x, move.y)
    return Message("cell.number", {"count": number}) if number else Message("cell.empty")
