"""Dropping the numbers or letters that name a position's rows and columns."""

import re

from .errors import PositionTextError
from .lines import ALPHABET, Header, Line, width_of, words_of

_ROW_LABEL = re.compile(r"\s*+(\|?)\s*+(\d{1,3}|[A-Za-z])( *+[|:),;\t]| )(.*)")
# A shorter count from 0 or 1 may well be cells, so it is labels only if something else says so.
_SURE_COUNT = 4


def without_labels(lines: list[Line], header: Header) -> list[Line]:
    if len(lines) < 2:
        return lines
    top = [] if len(lines) == header.height else _column_labels(lines[0].text)
    bottom = [] if len(lines) == header.height else _column_labels(lines[-1].text)
    has_bottom = _is_sure(bottom) or (bottom == top and len(top) > 2)
    body = lines[: -1 if has_bottom else None]
    side, rows = _row_labels(body[1:])
    if top and side and (_is_sure(top) or len(top) == width_of(rows)):
        return rows
    if _is_sure(top) and len(top) >= width_of(body[1:]):
        return body[1:]
    side, rows = _row_labels(body)
    if side and width_of(body) != header.width and (has_bottom or _is_set_off(side, body)):
        return rows
    is_spaced = len(words_of(lines[0].text)) > 1
    is_unclear = _is_sure(top) or (is_spaced and _SURE_COUNT - 1 in (len(top), len(side)))
    if is_unclear and header.width is None:
        raise PositionTextError("unclear_line", line=lines[0].number)
    return body


def is_column_labels(text: str) -> bool:
    return _is_sure(_column_labels(text))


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
    counts_down = len(labels) > 2 and _counts_up(labels[::-1])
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


def _is_set_off(labels: list[str], lines: list[Line]) -> bool:
    """Whether the labels are sure, or are parted in a way that cells are not, as in `0 | 1 2`."""
    if _is_sure(labels):
        return True
    found = filter(None, (_ROW_LABEL.fullmatch(line.text) for line in lines))
    parts = [(match[3][-1], match[4].strip(" |")) for match in found]
    return all(
        gap not in rest and len(rest) > 1 and rest not in ("-1", "10") for gap, rest in parts
    )
