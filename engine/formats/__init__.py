"""Replay and board files: reads AVF, RMV, EVF, RAWVF and MBF/ABF, and writes EVF and MBF.

>>> from engine import Board, Move
>>> data = write_evf(Board.from_rows([".*."]), [Move(0, "open", 0, 0), Move(1250, "open", 2, 0)])
>>> replay = read(data)
>>> replay.format, replay.status, replay.time_ms, replay.left
('evf', 'won', 1250, 2)
"""

from .errors import ERROR_CODES, FormatError
from .evf_writer import write_evf
from .limits import MAX_BYTES, check_size
from .mbf import write_mbf
from .reading import EXTENSIONS, read
from .replay import Replay

__all__ = [
    "ERROR_CODES",
    "EXTENSIONS",
    "MAX_BYTES",
    "FormatError",
    "Replay",
    "check_size",
    "read",
    "write_evf",
    "write_mbf",
]
