"""Dropping the numbers or letters that name a position's rows and columns."""

import re

from .errors import PositionTextError
from .lines import ALPHABET, Header, Line, words_of

_ROW_LABEL = re.compile(r"\s*+(\|?)\s*+(\d{1,3}|[A-Za-z])( *+[|:),;\t]| )(.*)")
# A shorter count from 0 or 1 is common among cells, so it is labels only if something else says so.
_SURE_COUNT = 4


def without_labels(lines: list[Line], header: Header) -> list[Line]:
    if len(lines) < 2:
        return lines
    top = [] if len(lines) == header.height else _column_labels(lines[0].text)
    bottom = [] if len(lines) == header.height else _column_labels(lines[-1].text)
    has_bottom = _is_sure(bottom) or (bottom == top and len(top) > 2)
    body = lines[: -1 if has_bottom else None]
    side, rows = _row_labels(body[1:])
    if top and side and (_is_sure(top) or len(top) == _width(rows)):
        return rows
    if _is_sure(top):
        return body[1:]
    side, rows = _row_labels(body)
    if side and _width(body) != header.width and (_is_sure(side) or _stands_apart(body)):
        return rows
    # A rule or a blank line sets the first line apart from the others.
    is_heading = len(top) > 2 and _gap(*lines[:2]) > _gap(*lines[-2:])
    if (is_heading or ["1", "2", "3"] in (top, side)) and header.width is None:
        raise PositionTextError("unclear_line", line=lines[0].number)
    return body


def _column_labels(text: str) -> list[str]:
    words = words_of(text)
    labels = list(words[0]) if len(words) == 1 else words
    # The corner may have a heading, such as `y\x`.
    has_heading = len(words) > 2 and ("\\" in words[0] or "/" in words[0])
    return labels[has_heading:] if _counts_up(labels[has_heading:]) else []


def _row_labels(lines: list[Line]) -> tuple[list[str], list[Line]]:
    """The labels, if every line starts with one, and the lines without them."""
    found = [match for line in lines if (match := _ROW_LABEL.fullmatch(line.text))]
    labels = [match[2] for match in found]
    counts_down = len(labels) >= _SURE_COUNT and _counts_up(labels[::-1])
    if len(found) < len(lines) or not (_counts_up(labels) or counts_down):
        return [], lines
    rows = [match[1] + match[4] for match in found]
    if len(rows) > 2 and all(words_of(match[4])[-1:] == [match[2]] for match in found):
        rows = [row[: row.rindex(label)] for row, label in zip(rows, labels, strict=True)]
    return labels, [Line(line.number, row) for line, row in zip(lines, rows, strict=True)]


def _counts_up(labels: list[str]) -> bool:
    """Past 9, a narrow column may show only its last digit."""
    if len(labels) < 2 or not all(label.isalnum() and len(label) < 4 for label in labels):
        return False
    digits = "".join(label[-1] for label in labels)
    counting = "0123456789" * (len(labels) // 10 + 2)
    is_numbers = labels[0] in ("0", "1", "00", "01") and counting.find(digits) in (0, 1)
    return is_numbers or ALPHABET.startswith("".join(labels[:26]).upper())


def _is_sure(labels: list[str]) -> bool:
    return len(labels) >= _SURE_COUNT or "".join(labels).isalpha()


def _stands_apart(lines: list[Line]) -> bool:
    """Whether the first cells are set off in a way that the others are not, as in `0 | 1 2 1`."""
    found = filter(None, (_ROW_LABEL.fullmatch(line.text) for line in lines))
    parts = [(match[3][-1], match[4].strip(" |")) for match in found]
    return all(
        gap not in rest and len(rest) > 1 and rest not in ("-1", "10") for gap, rest in parts
    )


def _gap(above: Line, below: Line) -> int:
    return below.number - above.number


def _width(lines: list[Line]) -> int:
    rows = [words_of(line.text) for line in lines]
    return max(len(words[0]) if len(words) == 1 else len(words) for words in rows)
