"""Where a saved game's board came from, as its save has that.

The rest of the save gives the spec, the seed, the rules and the race, which come here as `dealt`.
"""

from collections.abc import Mapping
from typing import Any

from engine import Board
from engine.grid import Cell
from ui.game.boards.setup import Setup
from ui.game.kinds import DAILY, LINK, PRACTICE, RACE
from ui.kit.dates import checked_day


def setup_to_json(setup: Setup) -> dict[str, object]:
    fixes = "board" if setup.board else "seed" if setup.seed else None
    return {"source": setup.source, "fixes": fixes, "start": setup.start, "day": setup.day}


def setup_from_json(stored: Mapping[str, Any], dealt: Setup, board: Board) -> Setup:
    """Raises one of `UNREADABLE`."""
    setup = Setup(dealt.spec, stored["source"])
    if setup.kind.from_file or setup.kind.own_level == bool(stored["fixes"]):
        raise ValueError("a setup that no game has")
    if stored["fixes"] == "board":
        setup = setup._replace(board=board)
    elif stored["fixes"] == "seed":
        setup = setup._replace(seed=dealt.seed, rules=dealt.rules)
    if stored["start"]:
        x, y = stored["start"]
        if not (type(x) is type(y) is int and board.grid.contains(x, y)):
            raise ValueError("a start off the board")
        setup = setup._replace(start=(x, y), race=dealt.race)
    return setup._replace(day=checked_day(stored["day"])) if setup.kind is DAILY else setup


def guessed_setup(slot: str, dealt: Setup, board: Board, first_cell: Cell) -> Setup:
    """For a save of release 1.0, which has no setup. Raises one of `UNREADABLE`."""
    source, _, name = slot.partition("-")
    spec, race = dealt.spec, dealt.race
    if source == DAILY.source:
        return dealt._replace(source=DAILY.source, start=first_cell, day=checked_day(name))
    if source == PRACTICE.source:
        return Setup(spec, PRACTICE.source, board=board)
    if source not in (LINK.source, RACE.source):
        return Setup(spec)
    # The slot is a hash of what the link fixed.
    seeded = dealt._replace(source=RACE.source if race else LINK.source)
    fixed = seeded._replace(start=first_cell), seeded._replace(race=None)
    drawn = Setup(spec, seeded.source, board=board, start=first_cell, race=race)
    return next((setup for setup in fixed if setup.slot == slot), drawn)
