"""RMV 1 and 2, the replays of Viennasweeper: a table of lengths, then that many sections."""

from collections.abc import Iterator
from itertools import chain

from ...grid import Cell
from ..errors import FormatError
from ..fields import dates
from ..fields.cursor import Cursor
from ..fields.modes import AIDED_MODES, NO_GUESS_MODES, STANDARD
from ..parsed_file import CLASSIC_CELL_SIZE, Event, ParsedFile, board_from_cells, collect

_SIGNATURE = b"*rmv"
_COMMON_SECTIONS = ("program", "player", "board", "flags", "properties")
_SECTIONS = {
    1: ("result", *_COMMON_SECTIONS, "events", "checksum"),
    2: (*_COMMON_SECTIONS, "extensions", "events", "checksum"),
}
# The lengths of those sections. What is skipped includes a file length, which real files get wrong.
_LENGTHS = {1: ">4x6HIH", 2: ">6x6HIH"}
# Version 1 gives positions in the window, where the board starts here.
_BOARD_CORNER = {1: (12, 56), 2: (0, 0)}
_MOUSE_EVENT = {1: ">BHxHH", 2: ">BHxhh"}

_QUESTION_MARKS_PROPERTY = 0
_MODE_PROPERTY = 2
_UTF_8_PROPERTY = 4
_CELL_SIZE_PROPERTY = 6

_EVENT_NAMES = dict(enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr"), start=1))
_CLOCK_CHANGE = 0
_ENDINGS = (15, 16, 17)
_FACES = range(9, 28)
_SHORT_MOVE = 28


def resembles(data: bytes) -> bool:
    return data.startswith(_SIGNATURE)


def parse(data: bytes) -> ParsedFile:
    if not _SIGNATURE.startswith(data[: len(_SIGNATURE)]):
        raise FormatError("unknown_format")
    cursor = Cursor(data, "RMV")
    cursor.take(len(_SIGNATURE))
    version = cursor.number(2)
    if version not in _SECTIONS:
        raise FormatError("unsupported_version", format="RMV", version=version)
    sections = _sections(cursor, version)

    created, width, height, mines = sections["board"].unpack(">IBBH")
    board = board_from_cells(width, height, sections["board"].pairs(mines))
    properties = sections["properties"].rest()
    question_marks = len(properties) > 0 and properties[_QUESTION_MARKS_PROPERTY] != 0
    mode = properties[_MODE_PROPERTY] if len(properties) > _MODE_PROPERTY else STANDARD
    cell_size = CLASSIC_CELL_SIZE
    if version == 2 and len(properties) > _CELL_SIZE_PROPERTY:
        cell_size = properties[_CELL_SIZE_PROPERTY]
    if cell_size == 0:
        raise sections["properties"].damaged()

    flags = sections["flags"]
    flagged = [] if flags.at_end() else flags.pairs(flags.number(2))
    events = _with_start(_events(sections["events"], version), flagged, cell_size)
    player = _player(sections["player"])
    return ParsedFile(
        board,
        collect(events),
        player,
        cell_size,
        question_marks,
        started=dates.instant(created * 10**6),
        no_guess=mode in NO_GUESS_MODES,
        aided=mode in AIDED_MODES,
        is_utf_8=version == 2 or any(properties[_UTF_8_PROPERTY : _UTF_8_PROPERTY + 1]),
    )


def _sections(cursor: Cursor, version: int) -> dict[str, Cursor]:
    lengths = cursor.unpack(_LENGTHS[version])
    return dict(zip(_SECTIONS[version], map(cursor.section, lengths), strict=True))


def _player(cursor: Cursor) -> bytes:
    if cursor.at_end() or cursor.number(2) == 0:
        return b""
    return cursor.take(cursor.number(1))


def _with_start(events: Iterator[Event], flagged: list[Cell], cell_size: int) -> Iterator[Event]:
    """Put back what came before the first release, where the file starts."""
    first = next(events, None)
    if first is None:
        return events
    t, _, x, y = first
    middle = cell_size // 2
    flags = [(t, "pf", fx * cell_size + middle, fy * cell_size + middle) for fx, fy in flagged]
    return chain(flags, [(t, "lc", x, y), first], events)


def _events(cursor: Cursor, version: int) -> Iterator[Event]:
    left, top = _BOARD_CORNER[version]
    t = x = y = 0
    while (code := cursor.number(1)) not in _ENDINGS:
        if code in _EVENT_NAMES:
            t_high, t_low, x, y = cursor.unpack(_MOUSE_EVENT[version])
            t, x, y = t_high << 16 | t_low, x - left, y - top
            yield t, _EVENT_NAMES[code], x, y
        elif code == _SHORT_MOVE and version == 2:
            dt, step = cursor.take(2)
            t, x, y = t + dt, x + _signed_nibble(step >> 4), y + _signed_nibble(step & 0xF)
            yield t, "mv", x, y
        elif code in _FACES:
            cursor.take(2)
        elif code == _CLOCK_CHANGE and version == 1:
            cursor.take(4)
        else:
            raise cursor.damaged()


def _signed_nibble(nibble: int) -> int:
    return nibble - 16 if nibble >= 8 else nibble
