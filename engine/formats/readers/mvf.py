"""MVF, the replays of Minesweeper Clone. They hold states of the mouse instead of its events.

Real files have confirmed 0.96, 0.97, 2006 and 2007. Tests construct files of the other layouts.
"""

import re
import struct
from collections.abc import Iterable, Iterator

from ..errors import FormatError
from ..fields import dates
from ..fields.cursor import Cursor
from ..parsed_file import Event, ParsedFile, board_from_cells, collect
from .mvf_shuffle import unshuffled

# Milliseconds, x and y in pixels, and a bit for each button that is down.
_State = tuple[int, int, int, int]

_SIGNATURE = b"\x11M"
_YEAR_OFFSET = 27
# By the last digit of the copyright year: where the body starts, and the size of a state.
_LAYOUTS = {b"5": (74, 5), b"6": (71, 6), b"7": (71, 6), b"8": (74, 5)}
_FUNNY_MODE_YEAR = b"8"
# An altered 0.97 has no texts. Two zeros start it, and its level and mode follow the date.
_BARE_START = re.compile(rb"(?s)\0\0.{12}[\1-\5][\1-\4]")
_BARE_LAYOUT = 7, 5
_AIDED_MODES = (3, 4)
_CHECKSUM_SIZE = 32
_BUTTON_BITS = {"l": 4, "r": 1, "m": 2}

_OLD_BUTTON_BITS = {"l": 1, "r": 4, "m": 2}
_OLD_STATE = struct.Struct(">HBBhh")
# Question marks off or on, then a state in the first second.
_OLD_FIRST_STATE = re.compile(rb"(?s).\0\0[\0-\x63][\0-\7]")


def resembles(data: bytes) -> bool:
    if data.startswith(_SIGNATURE) or _BARE_START.match(data):
        return True
    if len(data) < 4:
        return False
    width, height, mines = struct.unpack_from(">BBH", data)
    return bool(0 < mines < width * height and _OLD_FIRST_STATE.match(data, 4 + 2 * mines))


def parse(data: bytes) -> ParsedFile:
    cursor = Cursor(data, "MVF")
    if data.startswith(b"\0\0"):
        return _shuffled_game(cursor, *_BARE_LAYOUT)
    if not data.startswith(_SIGNATURE):
        return _old_game(cursor)
    year = cursor.take(_YEAR_OFFSET + 1)[-1:]
    if year not in _LAYOUTS:
        raise cursor.damaged()
    start, state_size = _LAYOUTS[year]
    parsed = _shuffled_game(cursor, start, state_size)
    if year == _FUNNY_MODE_YEAR:
        return parsed._replace(aided=True)
    cursor.take(_CHECKSUM_SIZE)
    return parsed


def _shuffled_game(cursor: Cursor, start: int, state_size: int) -> ParsedFile:
    """Versions 0.97, 2006 and 2007."""
    cursor.take(start - cursor.offset)
    month, day, year, hour, minute, second, mode = cursor.unpack(">BBHBBBxB")
    cursor.take(13 if state_size == 5 else 3)  # the time, and in 0.97 five counts
    question_marks, width, height, mines = cursor.unpack(">BBBH")
    board = board_from_cells(width, height, [(x - 1, y - 1) for x, y in cursor.pairs(mines)])
    player = cursor.take(cursor.number(1))
    key = cursor.number(2)
    packed = unshuffled(cursor.take(cursor.number(3) * state_size), state_size, key)
    states = map(_state_of_097 if state_size == 5 else _state_of_2006, packed)
    return ParsedFile(
        board,
        collect(_events(states, _BUTTON_BITS)),
        player,
        question_marks=question_marks != 0,
        # Version 2007 may write the day as 0, which still leaves the month.
        started=dates.wall_time(year, month, max(day, 1), hour, minute, second),
        aided=mode in _AIDED_MODES,
    )


def _state_of_097(bits: int) -> _State:
    t = (bits >> 28 & 0x3FF) * 1000 + (bits >> 21 & 0x7F) * 10
    return t, bits >> 12 & 0x1FF, bits >> 3 & 0x1FF, bits & 7


def _state_of_2006(bits: int) -> _State:
    return bits >> 25 & 0x3FFFFF, (bits >> 14 & 0x7FF) - 32, (bits >> 3 & 0x7FF) - 32, bits & 7


def _old_game(cursor: Cursor) -> ParsedFile:
    """Versions up to 0.96. They do not count their states, so the end is found from behind."""
    width, height, mines = cursor.unpack(">BBH")
    if mines > width * height:
        raise FormatError("unknown_format")
    board = board_from_cells(width, height, cursor.pairs(mines))
    question_marks = cursor.number(1) != 0
    body = cursor.rest()
    trailer_size, checksum_size = _old_trailer_sizes(body)
    name = body[3 - trailer_size : -checksum_size].rstrip(b"\0")
    # In a file that is cut off, states stand where the name should, and they hold zeros.
    if not trailer_size or len(body) < trailer_size + _OLD_STATE.size or b"\0" in name:
        raise cursor.cut_off()
    seconds, hundredths = struct.unpack_from(">HB", body, -trailer_size)
    states = _old_states(body[:-trailer_size], seconds * 1000 + hundredths * 10)
    events = collect(_events(states, _OLD_BUTTON_BITS))
    return ParsedFile(board, events, name, question_marks=question_marks)


def _old_trailer_sizes(body: bytes) -> tuple[int, int]:
    """The sizes of the trailer and its checksum, or zeros if there is no trailer.

    The trailer starts with a time and, from version 0.76, a name.
    """
    if body[-10:].isdigit():
        return 113 if body[-13:-10] == b"   " else 13, 10
    # From 0.8 the checksum is binary, between two zeros.
    return (125, 22) if body[-22::21] == b"\0\0" else (0, 0)


def _old_states(data: bytes, final_ms: int) -> Iterator[_State]:
    """The mouse states. Other data follows them, and is recognised by its impossible time."""
    t = x = y = 0
    for offset in range(0, len(data) - _OLD_STATE.size + 1, _OLD_STATE.size):
        seconds, hundredths, buttons, next_x, next_y = _OLD_STATE.unpack_from(data, offset)
        next_t = seconds * 1000 + hundredths * 10
        if not t <= next_t <= final_ms:
            break
        t, x, y = next_t, next_x, next_y
        yield t, x, y, buttons
    # The release that ended the game may not have been recorded.
    yield t, x, y, 0


def _events(states: Iterable[_State], button_bits: dict[str, int]) -> Iterator[Event]:
    """Where several buttons change at once, presses come first, as in ms_toollib."""
    held = 0
    for t, x, y, buttons in states:
        if buttons == held:
            yield t, "mv", x, y
            continue
        for changed, action in ((buttons & ~held, "c"), (held & ~buttons, "r")):
            yield from (
                (t, name + action, x, y) for name, bit in button_bits.items() if changed & bit
            )
        held = buttons
