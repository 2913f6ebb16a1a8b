"""RAWVF, the text replays that many programs and converters write."""

import codecs
import re
from collections.abc import Iterator

from ...board import Board
from ..errors import FormatError
from ..fields import dates
from ..parsed_file import (
    CLASSIC_CELL_SIZE,
    Event,
    ParsedFile,
    board_from_rows,
    check_sides,
    collect,
)

_MAX_HEADER_SIZE = 1 << 16

# Each `*+` and `++` never gives back what it took, so no line takes more than one pass.
_KNOWN_KEY = re.compile(rb"(?im)^[ \t]*+(?:rawvf_version|width|board)[ \t]*+:")
_BOARD_LINE = re.compile(rb"(?im)^[ \t]*+board[ \t]*+:[ \t]*+$")
_FIELD = re.compile(rb"(?m)^([^:\n]*+):(.*)")
_WORD = re.compile(rb"\S++")
_MOUSE_LINE = re.compile(
    rb"""(?imx)
    ^[ \t]*+ (-?)(\d++) (?:[.,](\d++))? [ \t]++
    (?: (mv|[lrm][cr]|sc|mt)\b
      # A position makes it a mouse line whatever its code, unless that is the game's or a scroll's.
      | (?!(?:start|won|boom|nonstandard|s[xy])\b) [^\n(]*+ (?=\([ \t]*+-?\d) )
    (?: [-\d \t]*+ \( [ \t]*+ (-?\d{1,9}) [ \t,]++ (-?\d{1,9}) [ \t]*+ \) )?
    """
)
# The start of a mouse event, up to any point before its position is complete.
_UNFINISHED_LINE = re.compile(
    rb"(?i)[-\d.,]++[ \t]*+(?:[lrms]|(?:mv|[lrm][cr]|sc)[-\d \t(]*+)?",
)
_NO_GUESS_MODE = re.compile(rb"(?i)no\W?_?guess|\bng\b")
_AIDED_MODE = re.compile(rb"(?i)upk|cheat|lucky")
_WHOLE_SECONDS = re.compile(rb"\d{1,9}")
# Some programs start their clock at one second.
_TIME_LEEWAY_MS = 2000
_MAX_DIGITS = 9
_EVENT_NAMES = {
    name.encode(): name for name in ("mv", "lc", "lr", "rc", "rr", "mc", "mr", "sc", "mt")
}

_ROW_TO_CELLS = bytes.maketrans(b"0", b".")


def resembles(data: bytes) -> bool:
    return _KNOWN_KEY.search(_plain_text(data[:_MAX_HEADER_SIZE])) is not None


def parse(data: bytes) -> ParsedFile:
    text = _plain_text(data)
    board_line = _BOARD_LINE.search(text, 0, _MAX_HEADER_SIZE)
    if board_line is None:
        if not resembles(data):
            raise FormatError("unknown_format")
        if _MOUSE_LINE.search(text):
            raise FormatError("missing_field", field="Board")
        raise _cut_off()
    header = _Header(text, board_line.start())
    board, events_start = _board(text, board_line.end(), header)
    if _UNFINISHED_LINE.fullmatch(text, text.rfind(b"\n") + 1):
        raise _cut_off()
    events = collect(_events(text, events_start))
    return ParsedFile(
        board,
        events,
        header.text("Player"),
        cell_size=header.number("SquareSize", default=CLASSIC_CELL_SIZE, least=1),
        question_marks=header.is_on("Marks") or header.is_on("QuestionMarks"),
        left_click_chords=header.is_on("SuperClick"),
        error_if_unfinished=_doubt(text, header, events),
        started=dates.from_text(header.text("Timestamp")),
        no_guess=_NO_GUESS_MODE.search(header.text("Mode")) is not None,
        aided=_AIDED_MODE.search(header.text("Mode")) is not None or header.is_on("SuperFlag"),
        is_utf_8=data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)),
    )


class _Header:
    """The `Key: value` lines before the board."""

    def __init__(self, text: bytes, end: int) -> None:
        self._text = text
        self._fields = {field[1].strip().lower(): field for field in _FIELD.finditer(text, 0, end)}

    def text(self, key: str) -> bytes:
        field = self._field(key)
        return field[2].strip() if field else b""

    def is_on(self, key: str) -> bool:
        return self.text(key).lower() == b"on"

    def number(self, key: str, default: int | None = None, least: int = 0) -> int:
        field = self._field(key)
        if field is None:
            if default is None:
                raise FormatError("missing_field", field=key)
            return default
        digits = self.text(key)
        if not digits.isdigit() or len(digits) > _MAX_DIGITS or int(digits) < least:
            raise _bad_line(self._text, field.start())
        return int(digits)

    def _field(self, key: str) -> re.Match[bytes] | None:
        return self._fields.get(key.lower().encode())


def _plain_text(data: bytes) -> bytes:
    """Bytes in which ASCII is itself, with no byte-order mark and with LF line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = codecs.utf_16_decode(data, "replace")[0].encode()
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _board(text: bytes, offset: int, header: _Header) -> tuple[Board, int]:
    """The board that starts at this offset, and the offset of its end."""
    width, height = header.number("Width"), header.number("Height")
    check_sides(width, height)
    rows = []
    for _ in range(height):
        row = _WORD.search(text, offset)
        if row is None or (row.end() == len(text) and len(row[0]) < width):
            raise _cut_off()
        if len(row[0]) != width or row[0].strip(b"*0"):
            raise _bad_line(text, row.start())
        rows.append(row[0].translate(_ROW_TO_CELLS).decode())
        offset = row.end()
    if not _WORD.search(text, offset):
        raise _cut_off()
    # LlamaSweeper has left the count out.
    mines = header.number("Mines", default="".join(rows).count("*"))
    return board_from_rows(rows, mines), offset


def _events(text: bytes, offset: int) -> Iterator[Event]:
    x = y = 0
    for line in _MOUSE_LINE.finditer(text, offset):
        minus, seconds, fraction, raw_name, raw_x, raw_y = line.groups(b"")
        name = _EVENT_NAMES.get(raw_name.lower())
        if name is None or len(seconds) > _MAX_DIGITS or not (raw_x or name == "mt"):
            raise _bad_line(text, line.start())
        if name != "mt":
            x, y = int(raw_x), int(raw_y)
        yield int(minus + seconds + fraction[:3].ljust(3, b"0")), name, x, y


def _doubt(text: bytes, header: _Header, events: list[Event]) -> FormatError | None:
    """The error to raise if the events do not finish the game. RAWVF has no end mark."""
    if header.is_on("SuperFlag"):
        return FormatError("unsupported_rules")
    stated = _WHOLE_SECONDS.match(header.text("Time"))
    last_ms = events[-1][0] if events else 0
    ends_early = stated is not None and int(stated[0]) * 1000 > last_ms + _TIME_LEEWAY_MS
    ends_in_a_face = text[text.rfind(b"\n") + 1 :][:1].isalpha()
    return _cut_off() if ends_early or ends_in_a_face else None


def _cut_off() -> FormatError:
    return FormatError("cut_off", format="RAWVF")


def _bad_line(text: bytes, offset: int) -> FormatError:
    return FormatError("bad_line", line=text.count(b"\n", 0, offset) + 1)
