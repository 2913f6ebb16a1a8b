"""What the boot script needs to draw a saved game before Python is up."""

from collections.abc import Collection

from ui.game.boards.links import write_link
from ui.game.boards.setup import spec_to_json
from ui.game.play import WELL_UNDER_WAY_MOVES, Play
from ui.storage.database import compact_json

VERSION = 1


def picture_of(play: Play, move_parts: Collection[str]) -> str:
    """The picture of a game. The clock, the zoom and the pause are read from the save instead."""
    assert play.game is not None
    setup = play.setup
    return compact_json(
        {
            "version": VERSION,
            # These say which addresses lead to this game.
            "queries": [write_link(setup), *filter(None, [play.screen.reached_by])],
            "own_level": play.kind.own_level,
            "well_under_way": play.own_moves >= WELL_UNDER_WAY_MOVES,
            # These let the boot script check that the save has not changed since.
            "slot": setup.slot,
            "mode": setup.mode,
            "game": play.id,
            "moves": len(move_parts),
            "last_move": max(move_parts),
            # What is drawn.
            "spec": spec_to_json(setup.spec),
            "faces": "".join(play.game.view()),
            "mines_left": play.mines_left,
            "clock_runs": play.kind.refereed,
        }
    )
