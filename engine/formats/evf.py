"""EVF 3 and 4, the replays of Metasweeper."""

import struct
from collections.abc import Iterator

from ..board import Board
from .cursor import Cursor
from .errors import FormatError
from .names import decode_name
from .recording import Event, Recording, board_from_rows, check_sides, collect

# Version, summary bits, setting bits, height, width, mines, cell size, mode and 3BV.
HEADER = ">BBBBBHBHH"
# In version 4, what follows a mouse event's code: the changes in time, x and y.
STEP = ">Bhh"
EVENT_NAMES = dict(
    enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), start=1)
)
END = 0
PAUSE = 255

_VERSIONS = (3, 4)
# With no signature to go by, a first byte above this is taken for some other kind of file.
_LAST_LIKELY_VERSION = 9
_CONVERTED = 0x08
_RECURSIVE_MODES = range(11, 17)
_V3_END_WITHOUT_CHECKSUM = 255
_V3_CHECKSUM_SIZE = 32

_METRIC_TEXT = 201
# Events that are not the mouse's, and how many bytes follow their change in time.
_OTHER_EVENTS = {
    **dict.fromkeys((81, 82, 83, 99), 0),
    **dict.fromkeys(range(100, 122), 2),
    200: 10,
    _METRIC_TEXT: 2,
}

_BITS_TO_CELLS = str.maketrans("10", "*.")


def resembles(data: bytes) -> bool:
    if len(data) < struct.calcsize(HEADER):
        return False
    version, _, _, height, width, mines, cell_size, _, bbbv = struct.unpack_from(HEADER, data)
    return version in _VERSIONS and cell_size > 0 and 0 < mines + bbbv <= width * height


def parse(data: bytes) -> Recording:
    if data[0] > _LAST_LIKELY_VERSION:
        raise FormatError("unknown_format")
    if data[0] not in _VERSIONS:
        raise FormatError("unsupported_version", format="EVF", version=data[0])
    cursor = Cursor(data, "EVF")
    # Programs disagree on what the question-mark setting means, and none makes use of it.
    version, summary, _, height, width, mines, cell_size, mode, _ = cursor.unpack(HEADER)
    if cell_size == 0:
        raise cursor.damaged()
    player = _player_v3(cursor) if version == 3 else _player_v4(cursor, summary)
    board = _board(cursor, width, height, mines)
    events = collect(_events_v3(cursor) if version == 3 else _events_v4(cursor))
    doubt = FormatError("unsupported_rules") if mode in _RECURSIVE_MODES else None
    return Recording(board, events, decode_name(player), cell_size, error_if_unfinished=doubt)


def _player_v3(cursor: Cursor) -> bytes:
    cursor.take(3)  # game time
    _program, player, *_ = (cursor.string() for _ in range(8))
    return player


def _player_v4(cursor: Cursor, summary: int) -> bytes:
    cursor.take(4 + 2 + 8 + 8)  # game time, country, start and end
    cursor.string()  # program
    if summary & _CONVERTED:
        cursor.string()  # converter
        cursor.string()  # original encoding
    player, *_tags = (cursor.string() for _ in range(3))
    cursor.take(cursor.number(2))  # device id
    return player


def _board(cursor: Cursor, width: int, height: int, mines: int) -> Board:
    check_sides(width, height)
    size = (width * height + 7) // 8
    cells = f"{cursor.number(size):0{size * 8}b}".translate(_BITS_TO_CELLS)
    return board_from_rows([cells[y * width : (y + 1) * width] for y in range(height)], mines)


def _events_v3(cursor: Cursor) -> Iterator[Event]:
    while (code := cursor.number(1)) in EVENT_NAMES:
        t_high, t_low, x, y = cursor.unpack(">BHHH")
        yield t_high << 16 | t_low, EVENT_NAMES[code], x, y
    if code == END:
        cursor.take(_V3_CHECKSUM_SIZE)
    elif code != _V3_END_WITHOUT_CHECKSUM:
        raise cursor.damaged()


def _events_v4(cursor: Cursor) -> Iterator[Event]:
    for _ in range(cursor.number(2)):
        cursor.string()  # the name of a custom metric
    t = x = y = 0
    while (code := cursor.number(1)) != END:
        if code in EVENT_NAMES:
            dt, dx, dy = cursor.unpack(STEP)
            t, x, y = t + dt, x + dx, y + dy
            yield t, EVENT_NAMES[code], x, y
        elif code == PAUSE:
            t += cursor.number(2)
        elif code in _OTHER_EVENTS:
            t += cursor.take(1 + _OTHER_EVENTS[code])[0]
            if code == _METRIC_TEXT:
                cursor.string()
        else:
            raise cursor.damaged()
    cursor.take(cursor.number(2))  # checksum
