"""AVF, the replays of Minesweeper Arbiter. Parts are opaque, so the reader scans past them."""

import re
from collections.abc import Iterator
from datetime import datetime

from ...board import Board
from ..errors import FormatError
from ..fields import dates
from ..fields.cursor import Cursor
from ..parsed_file import CLASSIC_CELL_SIZE, Event, ParsedFile, board_from_cells, collect

_VERSIONS = range(30, 60)
_LEVEL_OFFSET = 5
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_QUESTION_MARKS_ON = 17
_EVENT_SIZE = 8
_CHECKSUM_SIZE = 16
_SETTING_LINES = (b"RealTime:", b"Skin:")

_EVENT_NAMES = {
    1: "mv",
    3: "lc",
    5: "lr",
    9: "rc",
    11: "sc",
    17: "rr",
    21: "lr",
    33: "mc",
    65: "mr",
    145: "rr",
    193: "mr",
}

_SUMMARY = re.compile(rb"\[[0-3]\|")
# The first event is recognised by its third byte, the seconds, which is 1. The high byte of x comes
# just before it.
_FIRST_EVENT = rb"(?s).[\x00\x01]\x01"
_FIRST_EVENT_FAR_RIGHT = rb"|.[\x02-\x0f]\x01(?!\x01)"
_FAR_RIGHT = 0x200


def resembles(data: bytes) -> bool:
    if len(data) <= _LEVEL_OFFSET or data[_LEVEL_OFFSET] not in (*_LEVELS, _CUSTOM):
        return False
    return data[0] in _VERSIONS or _SUMMARY.search(data) is not None


def parse(data: bytes) -> ParsedFile:
    cursor = Cursor(data, "AVF")
    board = _board(cursor)
    _seek(cursor, _SUMMARY)
    question_marks = data[cursor.offset - 2] == _QUESTION_MARKS_ON
    started = _started(cursor.until(b"]"))
    is_wide = board.width * CLASSIC_CELL_SIZE > _FAR_RIGHT
    _seek(cursor, re.compile(_FIRST_EVENT + _FIRST_EVENT_FAR_RIGHT if is_wide else _FIRST_EVENT))
    events = collect(_events(cursor))
    return ParsedFile(
        board, events, _player(cursor), question_marks=question_marks, started=started
    )


def _board(cursor: Cursor) -> Board:
    cursor.take(_LEVEL_OFFSET)
    level = cursor.number(1)
    if level == _CUSTOM:
        last_x, last_y, mines = cursor.unpack(">BBH")
        width, height = last_x + 1, last_y + 1
    elif level in _LEVELS:
        width, height, mines = _LEVELS[level]
    else:
        raise FormatError("unknown_format")
    cells = [(column - 1, row - 1) for row, column in cursor.pairs(mines)]
    return board_from_cells(width, height, cells)


def _started(summary: bytes) -> datetime | None:
    """The date follows the level, and on a custom board its size."""
    return next(filter(None, map(dates.from_text, summary.split(b"|", 3)[1:3])), None)


def _seek(cursor: Cursor, pattern: re.Pattern[bytes]) -> None:
    found = pattern.search(cursor.data, cursor.offset)
    if found is None:
        raise cursor.cut_off()
    cursor.offset = found.start()


def _events(cursor: Cursor) -> Iterator[Event]:
    while True:
        code, x_high, second_low, x_low, hundredths, y_high, second_high, y_low = cursor.take(
            _EVENT_SIZE
        )
        second = second_high << 8 | second_low
        if second == 0:
            return
        if code not in _EVENT_NAMES:
            raise cursor.damaged()
        t = (second - 1) * 1000 + hundredths * 10
        yield t, _EVENT_NAMES[code], x_high << 8 | x_low, y_high << 8 | y_low


def _player(cursor: Cursor) -> bytes:
    cursor.until(b"cs=")
    cursor.take(_CHECKSUM_SIZE)
    lines = cursor.rest().rstrip().rsplit(b"\r", 2)
    if len(lines) < 2 or lines[-2].startswith(_SETTING_LINES):
        return b""
    return lines[-2]
