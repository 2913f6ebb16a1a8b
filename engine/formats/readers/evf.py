"""EVF 0 to 4, the replays of Metasweeper."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from ...board import Board
from ..errors import FormatError
from ..fields import dates
from ..fields.cursor import Cursor
from ..fields.modes import AIDED_MODES, NO_GUESS_MODES, RECURSIVE_MODES
from ..parsed_file import Event, ParsedFile, board_from_rows, check_sides, collect

# Version, summary bits, setting bits, height, width, mines, cell size, mode and 3BV.
HEADER = ">BBBBBHBHH"
# In version 4, what follows a mouse event's code: the changes in time, x and y.
STEP = ">Bhh"
EVENT_NAMES = dict(
    enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"), start=1)
)
END = 0
PAUSE = 255
FAIR = 0x20

_LATEST_VERSION = 4
# Version 3 added the setting bits. Programs disagree on what they mean, so they are skipped.
_SHORT_HEADER, _LONG_HEADER = ">BBBHBHH", ">BxBBHBHH"
# Files that this project wrote under this program name never set the fair bit, so in them it says
# nothing about aids.
_SILENT_ON_AIDS = b"Minesweeper (Python)"
# With no signature to go by, a first byte above this is taken for some other kind of file.
_LAST_LIKELY_VERSION = 9
_CONVERTED = 0x08
_OLD_END_WITHOUT_CHECKSUM = 255
_OLD_CHECKSUM_SIZE = 32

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
    if len(data) < struct.calcsize(HEADER) or data[0] > _LATEST_VERSION:
        return False
    _, height, width, mines, cell_size, _, bbbv = _header(Cursor(data, "EVF", 1), data[0])
    return cell_size > 0 and 0 < mines + bbbv <= width * height


def cells(data: bytes) -> int:
    """The size of the board, from the header alone, or 0 where that cannot be read."""
    cursor = Cursor(data, "EVF")
    try:
        _, height, width, *_ = _header(cursor, read_version(cursor, "EVF", _LATEST_VERSION))
    except FormatError:
        return 0
    return width * height


def parse(data: bytes) -> ParsedFile:
    cursor = Cursor(data, "EVF")
    version = read_version(cursor, "EVF", _LATEST_VERSION)
    if version == 0:
        # ms_toollib writes version 2 under the number 0. Only the right layout fits to the end.
        with suppress(FormatError):
            trial = Cursor(data, "EVF", cursor.offset)
            parsed = _parse_as(trial, 2)
            if trial.at_end():
                return parsed
    return _parse_as(cursor, version)


def _parse_as(cursor: Cursor, version: int) -> ParsedFile:
    summary, height, width, mines, cell_size, mode, _ = _header(cursor, version)
    if cell_size == 0:
        raise cursor.damaged()
    is_old = version < 4
    program, player, started = _old_origin(cursor, version) if is_old else _origin(cursor, summary)
    board = _board(cursor, width, height, mines)
    events = _old_events(cursor) if is_old else _events(cursor)
    return ParsedFile(
        board,
        collect(events),
        player,
        cell_size,
        error_if_unfinished=FormatError("unsupported_rules") if mode in RECURSIVE_MODES else None,
        is_utf_8=True,
        started=started,
        no_guess=mode in NO_GUESS_MODES,
        aided=mode in AIDED_MODES or not (summary & FAIR or program == _SILENT_ON_AIDS),
    )


def read_version(cursor: Cursor, format_name: str, latest: int) -> int:
    version = cursor.number(1)
    if version > _LAST_LIKELY_VERSION:
        raise FormatError("unknown_format")
    if version > latest:
        raise FormatError("unsupported_version", format=format_name, version=version)
    return version


def _header(cursor: Cursor, version: int) -> tuple[int, ...]:
    return cursor.unpack(_SHORT_HEADER if version < 3 else _LONG_HEADER)


def _old_origin(cursor: Cursor, version: int) -> tuple[bytes, bytes, datetime | None]:
    cursor.take(3)  # game time
    # Two tags follow the player. After the start come the end, the country and, from 2, a device.
    program, player, _, _, start, *_ = (cursor.string() for _ in range(7 if version < 2 else 8))
    return program, player, dates.from_text(start)


def _origin(cursor: Cursor, summary: int) -> tuple[bytes, bytes, datetime | None]:
    [start] = cursor.unpack(">6xQ8x")  # between the game time and country, and the end
    program = cursor.string()
    if summary & _CONVERTED:
        cursor.string()  # converter
        cursor.string()  # original encoding
    player, *_tags = (cursor.string() for _ in range(3))
    cursor.take(cursor.number(2))  # device id
    return program, player, dates.instant(start)


def _board(cursor: Cursor, width: int, height: int, mines: int) -> Board:
    check_sides(width, height)
    size = (width * height + 7) // 8
    cells = f"{cursor.number(size):0{size * 8}b}".translate(_BITS_TO_CELLS)
    return board_from_rows([cells[y * width : (y + 1) * width] for y in range(height)], mines)


def _old_events(cursor: Cursor) -> Iterator[Event]:
    while (code := cursor.number(1)) in EVENT_NAMES:
        t_high, t_low, x, y = cursor.unpack(">BHHH")
        yield t_high << 16 | t_low, EVENT_NAMES[code], x, y
    if code == END:
        cursor.take(_OLD_CHECKSUM_SIZE)
    elif code != _OLD_END_WITHOUT_CHECKSUM:
        raise cursor.damaged()


def _events(cursor: Cursor) -> Iterator[Event]:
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
