"""A finished game as a rival, and the rival that it was played against."""

from ui.game.boards.setup import Setup
from ui.records.finished_game import FinishedGame
from ui.storage.database import UNREADABLE
from ui.together.ghost import Ghost, ghost_of
from ui.together.race_links import ghost_fields, ghost_from, rival_of


def as_ghost(game: FinishedGame, name: str = "") -> Ghost:
    return ghost_of(game.log, game.record.time_ms, name, eased=game.record.eased)


def packed_rival(setup: Setup) -> object:
    """What a game's log keeps of its race."""
    rival = rival_of(setup)
    return ghost_fields(rival) if rival else None


def rival_in(game: FinishedGame) -> Ghost | None:
    """Damage to the rival must not cost the game its moves, so it gives None."""
    try:
        return ghost_from(game.packed_rival, game.record.width * game.record.height)
    except UNREADABLE:
        return None


def answered_by(game: FinishedGame) -> Ghost | None:
    """The rival that this game's result can be sent to."""
    rival = rival_in(game)
    return rival if rival and not rival.own else None
