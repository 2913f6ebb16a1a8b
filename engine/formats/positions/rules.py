"""Dropping ruled lines that are drawn with a symbol that could also be a cell."""

import re
from bisect import bisect

from .errors import PositionTextError
from .lines import Header, Line, words_of
from .symbols import DIGITS, FLAGS

_RULED_WITH = "#-_–—"


def without_rules(lines: list[Line], header: Header) -> list[Line]:
    # The sign of -1 must not pass for a cell of its own.
    packed = {line: "".join(words_of(re.sub(r"-1\b", "H", line.text))).upper() for line in lines}
    filled = [line for line in lines if packed[line]]
    if len(filled) == header.height:
        return lines
    drawn = {
        symbol: [line for line in filled if not packed[line].strip(symbol)]
        for symbol in _RULED_WITH
    }
    rows = sorted(set(filled).difference(*drawn.values()))
    rules: set[Line] = set()
    if lines[2:] and lines[1] in drawn["-"] and "|" in lines[1].text:
        # Markdown has a rule under its first row, which may be blank.
        if "--" not in lines[1].text and any("-" in packed[row] for row in rows):
            raise PositionTextError("unclear_line", line=lines[1].number)
        rules = {lines[1]} if packed[lines[0]] else {*lines[:2]}
    is_spaced = bool(rows) and all(len(words_of(row.text)) > 1 for row in rows)
    for symbol, own in drawn.items():
        if symbol != "#" and is_spaced:
            rules |= {line for line in own if symbol * 2 in line.text}
        own = [line for line in own if line not in rules]
        if own and _are_rows(own, rows, packed):
            rows = sorted(rows + own)
        else:
            rules.update(own)
    return [line for line in lines if line not in rules]


def _are_rows(drawn: list[Line], rows: list[Line], packed: dict[Line, str]) -> bool:
    """They are if their symbol is a cell elsewhere, or the only one that can be a covered cell.

    Where 0 is not used, they also are if they line up with the numbers that they lie beside.
    """
    used = set().union(*map(packed.__getitem__, rows))
    if packed[drawn[0]][0] in used or used <= DIGITS | FLAGS:
        return True
    places = ((line, bisect(rows, line)) for line in drawn)
    return "0" not in used and all(
        len(packed[row]) == len(packed[line]) and set(packed[row]) <= DIGITS | FLAGS
        for line, at in places
        for row in rows[max(0, at - 1) : at + 1]
    )
