"""Replay and board files: reads AVF, MVF, RMV, EVF, EVFS, RAWVF and MBF/ABF; writes EVF and MBF.

`reading` picks one of the `readers`, which turns bytes into a `ParsedFile`. `reconstruction` plays
its mouse events to give a `Replay`.

>>> from engine import Board, Move
>>> data = write_evf(Board.from_rows([".*."]), [Move(0, "open", 0, 0), Move(1250, "open", 2, 0)])
>>> replay = read(data)
>>> replay.format, replay.status, replay.time_ms, replay.left
('evf', 'won', 1250, 2)
"""

from .errors import ERROR_CODES, FormatError
from .limits import MAX_BYTES, check_size
from .reading import EXTENSIONS, games_in_set, read, read_all
from .replay import Replay
from .writers.evf_writer import write_evf
from .writers.mbf_writer import write_mbf

__all__ = [
    "ERROR_CODES",
    "EXTENSIONS",
    "MAX_BYTES",
    "FormatError",
    "Replay",
    "check_size",
    "games_in_set",
    "read",
    "read_all",
    "read_position",
    "write_evf",
    "write_mbf",
]


def read_position(data: str | bytes, mines: int | None = None) -> tuple[list[str], int]:
    """The view and mine count of a position, typed as text or saved as JSMinesweeper's `.mine`.

    `mines` replaces any count in the text. What cannot be read raises a ValueError.

    >>> read_position("3x2x1\\n01H\\n01F")
    (['01.', '01F'], 1)
    """
    # Imported here because the page is built without it.
    from .positions.position_text import parse

    return parse(data, mines)
