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
from .positions.errors import POSITION_ERROR_CODES, PositionTextError
from .positions.position_text import read_position, read_view, write_position
from .reading import EXTENSIONS, games_in_set, read, read_all
from .replay import Replay
from .writers.evf_writer import write_evf
from .writers.mbf_writer import write_mbf

__all__ = [
    "ERROR_CODES",
    "EXTENSIONS",
    "MAX_BYTES",
    "POSITION_ERROR_CODES",
    "FormatError",
    "PositionTextError",
    "Replay",
    "check_size",
    "games_in_set",
    "read",
    "read_all",
    "read_position",
    "read_view",
    "write_evf",
    "write_mbf",
    "write_position",
]
