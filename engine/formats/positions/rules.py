"""Dropping ruled lines that are drawn with a symbol that could also be a cell."""

from bisect import bisect

from .errors import PositionTextError
from .labels import is_column_labels
from .lines import Line, words_of
from .symbols import COVERED, DIGITS, FLAGS

_NUMBERS_AND_FLAGS = DIGITS | FLAGS


def without_rules(lines: list[Line]) -> list[Line]:
    lines = _without_markdown_rule(lines)
    filled = [line for line in lines if words_of(line.text)]
    drawn = {symbol: [line for line in filled if _is_all(symbol, line)] for symbol in "#_-–—"}
    others = sorted(set(filled).difference(*drawn.values()))
    rows = [line for line in others if not is_column_labels(line.text)]
    is_spaced = bool(rows) and all(len(words_of(row.text)) > 1 for row in rows)
    rules: set[Line] = set()
    for symbol, own in drawn.items():
        if is_spaced and symbol != "#":
            rules |= {line for line in own if symbol * 2 in line.text}
        own = [line for line in own if line not in rules]
        if symbol != "#" and rows and {filled[0], filled[-1]} <= {*own}:
            _check_not_a_frame(filled)
        if own and _are_rows(own, rows):
            rows = sorted(rows + own)
        else:
            rules.update(own)
    return [line for line in lines if line not in rules]


def _without_markdown_rule(lines: list[Line]) -> list[Line]:
    """It is a table's second line. The first is dropped too if it alone has blank fields."""
    if len(lines) < 3:
        return lines
    head, rule, *body = lines
    is_table = "|" in head.text and "|" in rule.text and rule.number == head.number + 1
    if not (is_table and _is_all("-", rule)):
        return lines
    is_like_a_row = "--" not in rule.text and (" " in rule.text) == (" " in head.text)
    if is_like_a_row and any("-" in words_of(row.text) for row in (head, *body)):
        raise PositionTextError("unclear_line", line=rule.number)
    has_blanks = any("||" in row.text.replace(" ", "") for row in body)
    return [head, *body] if words_of(head.text) or has_blanks else body


def _check_not_a_frame(lines: list[Line]) -> None:
    """A first and last line of the symbol for empty cells may be either."""
    used = {cell for line in lines[1:-1] for cell in _cells(line)}
    is_empty = "0" not in used and _cells(lines[0])[0] in used
    if is_empty and not COVERED.isdisjoint(_cells(lines[1]) + _cells(lines[-2])):
        raise PositionTextError("unclear_line", line=lines[0].number)


def _are_rows(drawn: list[Line], rows: list[Line]) -> bool:
    """They are if their symbol is a cell elsewhere, or the only one that can be a covered cell.

    Where 0 is not used, they also are if they line up with the numbers that they lie beside.
    """
    used = {cell for row in rows for cell in _cells(row)}
    if _cells(drawn[0])[0] in used or used <= _NUMBERS_AND_FLAGS:
        return True
    places = ((_cells(line), bisect(rows, line)) for line in drawn)
    return "0" not in used and all(
        len(beside) == len(cells) and _NUMBERS_AND_FLAGS.issuperset(beside)
        for cells, at in places
        for beside in map(_cells, rows[max(0, at - 1) : at + 1])
    )


def _is_all(symbol: str, line: Line) -> bool:
    return set("".join(words_of(line.text))) == {symbol}


def _cells(line: Line) -> list[str]:
    """Near enough to compare lines by. The sign of -1 is not a cell."""
    words = words_of(line.text.upper())
    return [*"".join("H" if word == "-1" and words[1:] else word for word in words)]
