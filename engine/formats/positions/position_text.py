"""Finding a position's rows and mine count in text, as people type and save it."""

import json
import re
import unicodedata
from string import ascii_uppercase
from typing import NamedTuple

from ...board import MAX_FILE_SIDE
from ..limits import MAX_POSITION_CHARACTERS, MAX_POSITION_LINES, check_size
from .position_symbols import SYMBOLS, rules_among, stands_for_zero, to_view

_SIZE = re.compile(r"(\d{1,5}) ?[x× ] ?(\d{1,5})(?: ?(?:[x×/ ]|with) ?(\d{1,5})(?: ?mines?)?)?")
_MINES = r"(?:total |remaining )?(?:mines?|bombs?)(?: count| left| remaining)?"
_COUNT = re.compile(rf"({_MINES} ?[:=]? ?(\d{{1,5}})|(\d{{1,5}}) ?{_MINES})\.?(?: ?(?:#|//).*)?")
_CONTROL_CHARACTER = re.compile(r"[\0-\x08]")
# Normalising takes quadratic time on a run of accents, so it is given short pieces.
_PIECE = re.compile(r"(?s).{1,30}")
_COMMENT_MARK = re.compile(r"(?<!\S)(?:#|//)")
_LEADING_MARK = re.compile(r"^\s*(?:#+ |#(?=\w{3})|//)")
_WORD = re.compile(r"[^\W\d_]{3,}")
# A Markdown fence, or the border of a table.
_DECORATION = re.compile(r"\s*(?:```.*|\+[-=+]*\+\s*|[\[\]]\s*)")
_QUOTED = re.compile(r"""["']([^"',\n]*)["']""")
_DELIMITER = re.compile(r"[,;|\t]")
# Editors and emoji add these, and they do not show.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\ufe0e\ufe0f\u20e3\x1a"))
_BRACKETS = dict.fromkeys(map(ord, "[]\"'"))
_WHAT_A_CELL_IS = "but a cell is 0 to 8 if open, '.' or H if covered, or F for a flag"


class _Line(NamedTuple):
    number: int
    text: str


class _Header(NamedTuple):
    width: int | None = None
    height: int | None = None
    mines: int | None = None
    # The count is the one on the game's counter, which leaves out the flags.
    is_less_flags: bool = False


def parse(data: str | bytes, mines: int | None) -> tuple[list[str], int]:
    header, lines = _split_header(_lines(data))
    lines = _without_rules(_without_signature(lines, header))
    lines = _cells(_rows(lines), header)
    _check_symbols(lines)
    _check_shape(lines, header)
    view = to_view([line.text for line in lines], is_mine_file=header.width is not None)
    if mines is not None:
        return view, mines
    if header.mines is None:
        raise ValueError(
            "no mine count is given: start with a line such as 'mines: 10', or use --mines"
        )
    return view, header.mines + ("".join(view).count("F") if header.is_less_flags else 0)


def _lines(data: str | bytes) -> list[_Line]:
    check_size(len(data))
    if not isinstance(data, str):
        # It tells UTF-8, UTF-16 and UTF-32 apart, with or without a byte-order mark.
        data = data.decode(json.detect_encoding(data), "replace")
    if _CONTROL_CHARACTER.search(data):
        raise ValueError("this is not text; a position is rows of cells, such as '01F..'")
    _check_length(len(data), MAX_POSITION_CHARACTERS, "characters")
    text = _PIECE.sub(lambda piece: unicodedata.normalize("NFKC", piece[0]), data)
    # One character can become 18.
    _check_length(len(text), MAX_POSITION_CHARACTERS, "characters")
    numbered = enumerate(text.translate(_INVISIBLE).splitlines(), 1)
    lines = [_Line(*each) for each in numbered if each[1] and not _DECORATION.fullmatch(each[1])]
    _check_length(len(lines), MAX_POSITION_LINES, "lines")
    return lines


def _check_length(length: int, limit: int, unit: str) -> None:
    if length > limit:
        raise ValueError(f"the text is too long for a position: the limit is {limit} {unit}")


def _split_header(lines: list[_Line]) -> tuple[_Header, list[_Line]]:
    """A size can only come first, but a mine count can be on any line."""
    header = _Header()
    rest = []
    has_rows = False
    packed = [_packed(line.text).lower() for line in lines]
    for position, line in enumerate(lines):
        words = " ".join(_pieces(_LEADING_MARK.sub("", line.text).translate(_BRACKETS))).lower()
        if count := _COUNT.fullmatch(words):
            stated = int(count[2] or count[3])
            is_less_flags = "left" in count[1] or "remaining" in count[1]
            if header.mines not in (None, stated):
                raise ValueError(f"line {line.number} gives a second, different mine count")
            header = header._replace(mines=stated, is_less_flags=is_less_flags)
        elif words and not has_rows and (size := _size(words, packed[position + 1 :])):
            if size.mines is None:
                size = header._replace(width=size.width, height=size.height)
            header = size
            has_rows = True
        elif (text := _without_comment(line.text)) and (has_rows or not _is_title(text)):
            rest.append(line._replace(text=text))
            has_rows |= bool(words)
    return header, rest


def _without_comment(text: str) -> str:
    """`#` is also a covered cell, so a comment starts at the last one before a word."""
    word = next(filter(_is_word, _WORD.finditer(text)), None)
    marks = list(_COMMENT_MARK.finditer(text, 0, word.start())) if word else []
    return text[: marks[-1].start()].rstrip() if marks else text


def _is_title(text: str) -> bool:
    """Whether a line is a title. A row with a typo is not, and nor is a row of column letters."""
    letters = "".join(filter(str.isalpha, text)).upper()
    return len(set(letters) - SYMBOLS) >= 3 and letters not in ascii_uppercase


def _size(words: str, later: list[str]) -> _Header | None:
    size = _SIZE.fullmatch(words)
    if not size:
        return None
    width, rows = int(size[1]), list(filter(None, later))
    # `1x2x1` and `3 2 1` can also be rows of cells, like those after them.
    length = len(_packed(words))
    like_it = [row for row in rows if len(row) == length]
    if "x" in words or "×" in words:
        is_row = any("x" in row and len(row) != width for row in like_it)
    else:
        is_row = bool(like_it) or not rows or len(rows[0]) != width
    return None if is_row else _Header(width, int(size[2]), int(size[3]) if size[3] else None)


def _without_signature(lines: list[_Line], header: _Header) -> list[_Line]:
    """The header says where the rows end, so any words after them can be passed over."""
    height = header.height or len(lines)
    return lines[:height] + [line for line in lines[height:] if not _is_prose(line)]


def _is_prose(line: _Line) -> bool:
    return any(map(_is_word, _WORD.finditer(line.text)))


def _is_word(letters: re.Match[str]) -> bool:
    return not SYMBOLS.issuperset(letters[0].upper())


def _without_rules(lines: list[_Line]) -> list[_Line]:
    rules = rules_among([row for line in lines if (row := _packed(line.text))])
    return [line for line in lines if _packed(line.text) not in rules]


def _rows(lines: list[_Line]) -> list[_Line]:
    rows = [_Line(line.number, row) for line in lines for row in _listed_rows(line.text)]
    if len(rows) == 1:
        # All the rows can be on one line, with gaps or slashes between them.
        [(number, text)] = rows
        pieces = _pieces(text.replace("/", " "))
        if pieces and min(map(len, pieces)) > 1:
            return [_Line(number, piece) for piece in pieces]
    for row in rows:
        _check_fields(row)
    return rows


def _listed_rows(text: str) -> list[str]:
    """A line is one row, unless it holds a list of them, as `print(game.view())` writes."""
    quoted = _QUOTED.findall(text)
    rows = quoted if quoted and min(map(len, quoted)) > 1 else text.split("],")
    return [row.translate(_BRACKETS) for row in rows]


def _check_fields(line: _Line) -> None:
    """A field such as -1 or 1.0 must not pass for several cells."""
    fields = [field.strip() for field in _DELIMITER.split(line.text) if field.strip()]
    if fields[1:] and len(longest := max(fields, key=len)) > 1:
        raise ValueError(f"line {line.number} has {longest[:20]!r} as one cell, {_WHAT_A_CELL_IS}")


def _cells(lines: list[_Line], header: _Header) -> list[_Line]:
    """One character for each cell. Gaps are spacing, unless they make sense as empty cells."""
    packed = [_Line(line.number, _packed(line.text)) for line in lines]
    packed = [line for line in packed if line.text]
    rows = [_with_gaps(line.text) for line in lines]
    if len(set(map(len, rows))) != 1:
        return packed
    if len(rows[0]) != header.width:
        rows = _without_spacing(rows)
    if not any(" " in row for row in rows) or not stands_for_zero(" ", rows):
        return packed
    return [
        _Line(line.number, row.replace(" ", "0")) for line, row in zip(lines, rows, strict=True)
    ]


def _packed(text: str) -> str:
    return "".join(_pieces(text))


def _pieces(text: str) -> list[str]:
    return _DELIMITER.sub(" ", text).split()


def _with_gaps(text: str) -> str:
    """A spreadsheet's empty field is a gap too."""
    if _DELIMITER.search(text):
        return "".join(field.strip() or " " for field in _DELIMITER.split(text))
    return text


def _without_spacing(rows: list[str]) -> list[str]:
    """Drop the margins, and every second column if the cells are spaced out."""
    used = [x for x, column in enumerate(zip(*rows, strict=True)) if set(column) != {" "}]
    if not used:
        return rows
    step = 2 if all((x - used[0]) % 2 == 0 for x in used) else 1
    return [row[used[0] : used[-1] + 1 : step] for row in rows]


def _check_symbols(lines: list[_Line]) -> None:
    for number, text in lines:
        for x, symbol in enumerate(text):
            if symbol == "@":
                raise ValueError(f"line {number} has '@', an exploded mine: this game is over")
            if symbol.upper() not in SYMBOLS:
                raise ValueError(f"line {number} has {symbol!r} as cell {x + 1}, {_WHAT_A_CELL_IS}")


def _check_shape(lines: list[_Line], header: _Header) -> None:
    if not lines:
        raise ValueError("there are no rows of cells")
    widths = [len(line.text) for line in lines]
    if max(len(lines), *widths) > MAX_FILE_SIDE:
        raise ValueError(f"a position has at most {MAX_FILE_SIDE} rows and columns")
    # Compare with the commonest width, so that the error names the odd row even if it is the first.
    width = max(widths, key=widths.count) if header.width is None else header.width
    for line, cells in zip(lines, widths, strict=True):
        if cells != width:
            found = f"line {line.number} has {cells} {'cell' if cells == 1 else 'cells'}"
            if header.width is not None:
                raise ValueError(f"{found}, but the header says {width}")
            raise ValueError(f"{found}, but line {lines[widths.index(width)].number} has {width}")
    if header.height not in (None, len(lines)):
        raise ValueError(f"the header says {header.height} rows, but the text has {len(lines)}")
