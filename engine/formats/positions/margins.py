"""Dropping what is drawn round the cells: ruled lines, labels and blank edges."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .errors import PositionTextError
from .lines import ALPHABET, Lines, items_of, words_of
from .symbols import BLANKS, DIGITS, FLAGS, SPACE

_ROW_LABEL = re.compile(r"(\s*+\|)?\s*+(\d{1,3}|[A-Za-z])(?: *+[|:),;\t]| ) ?(.*)")
_RULE = re.compile(r"[\s|:,;]*+([-_#–—])(?:\1|[\s|:,;])*+")
_NUMBERS_AND_FLAGS = DIGITS | FLAGS


def counts_up(labels: Sequence[str]) -> bool:
    """No possible position has an edge that does. Past 9, a label may show only its last digit."""
    if not labels or not all(label.isalnum() and len(label) < 4 for label in labels):
        return False
    if labels[0] in ("0", "1", "00", "01"):
        return all(each[-1] == str(n % 10) for n, each in enumerate(labels, int(labels[0])))
    return ALPHABET.startswith("".join(labels[:26]).upper())


def without_table_rule(lines: Lines) -> tuple[Lines, int | None]:
    """The lines without a Markdown table's rule, and the number of the line above that."""
    filled = [(number, text) for number, text in lines.items() if text.strip()]
    if len(filled) < 2:
        return lines, None
    (first, head), (number, rule), *body = filled
    if not ("|" in head and "|" in rule and "-" in rule and _RULE.fullmatch(rule)):
        return lines, None
    used = set(words_of(" ".join([head, *dict(body).values()])))
    is_like_a_row = set(words_of(rule)) == {"-"} and (" " in rule) == (" " in head)
    is_heading = not words_of(head) or (len(words_of(head)) > 1 and counts_up(words_of(head)))
    if is_like_a_row and not is_heading and ("-" in used or used <= _NUMBERS_AND_FLAGS):
        raise PositionTextError("unclear_line", line=number)
    return {n: text for n, text in lines.items() if n != number}, first


def without_labels(lines: Lines, head: int | None) -> Lines:
    """Under four numbers along one side may be mistyped cells, so those stay, to be refused."""
    rows = {n: text for n, text in lines.items() if words_of(text) and not _is_unbroken_rule(text)}
    ends = {n: items_of(re.sub(r"\b\w++/\w+", "", rows[n])) for n in [*rows][:1] + [*rows][-1:]}
    ends = {n: ends[n] for n in ends if counts_up(ends[n]) and not _has_blank(rows[n].lstrip(" |"))}
    top = next(iter(ends.values()), [])
    body = [number for number in rows if ends.get(number) != top]
    found = {n: match for n in body if (match := _ROW_LABEL.fullmatch(rows[n]))}
    side = [match[2] for match in found.values()]
    if len(side) == len(body) and (counts_up(side) or counts_up(side[::-1])):
        cells = {number: (match[1] or "") + match[3] for number, match in found.items()}
        width = max(len(items_of(text)) for text in cells.values())
        # Blank cells are not counted in the width, so there may be more labels than that.
        has_corner = head in ends and _has_blank(lines[min(ends)])
        is_wider = len(top) > width and (has_corner or (len(side) > 1 and _is_sure(top)))
        if len(top) == width or is_wider or (not top and _is_sure(side)):
            return cells
    if head in ends and top in (["0"], ["1"]):
        raise PositionTextError("unclear_line", line=min(ends))
    if body and (_is_sure(top) or (head in ends and not _has_blank(lines[min(ends)]))):
        return {number: text for number, text in lines.items() if ends.get(number) != top}
    return lines


def without_rules(lines: Lines) -> Lines:
    """Lines of `-`, `_` or `#` alone are rows only if that symbol can be a cell there."""
    words = {n: words_of(text.upper()) for n, text in lines.items() if words_of(text)}
    drawn = {n: match[1] for n in words if (match := _RULE.fullmatch(lines[n]))}
    others = [row for number, row in words.items() if number not in drawn]
    is_spaced = others and all(row[1:] and len(max(row, key=len)) < 3 for row in others)
    rules = {n for n in drawn if is_spaced and _is_unbroken_rule(lines[n])}
    for symbol in sorted(set(drawn.values()), key="-–—_#".index):
        left = [number for number in words if number not in rules]
        rows = [set() if drawn.get(n) == symbol else set("".join(words[n])) for n in left]
        used = set().union(*rows)
        # An empty row lies beside numbers, and so does the only covered row.
        fit = [a | b <= _NUMBERS_AND_FLAGS for a, b in pairwise(rows) if not (a and b)]
        if symbol in used or used <= _NUMBERS_AND_FLAGS or ("0" not in used and all(fit)):
            continue
        own = {number for number in drawn if drawn[number] == symbol}
        if "0" not in used and symbol != "#" and any(fit):
            raise PositionTextError("unclear_line", line=min(own))
        rules |= own
    kept = [number for number in words if number not in rules]
    ends = kept[:1] + kept[-1:]
    if others and all(drawn.get(n, "#") != "#" and len(words[n]) == 1 for n in ends):
        raise PositionTextError("unclear_line", line=ends[0])
    return {number: text for number, text in lines.items() if number not in rules}


def may_be_cells(beside: Sequence[str], used: set[str]) -> bool:
    """Whether a blank line beside these cells may be cells too."""
    if has_symbol_for_empty(used):
        return SPACE in used
    return {SPACE, *DIGITS}.issuperset(beside)


def has_symbol_for_empty(used: set[str]) -> bool:
    shut = {symbol.upper() for symbol in used} - _NUMBERS_AND_FLAGS - {SPACE}
    return "0" in used or (len(shut - {"?", "*"}) > 1 and bool(shut & BLANKS))


def not_margins(grid: Sequence[Sequence[str]], used: set[str], stated: int) -> Sequence[int]:
    """Which rows, or columns, are cells. A blank edge that may be needs a `stated` count."""
    if len(grid) == stated:
        return range(stated)
    filled = [at for at, row in enumerate(grid) if set(row) - {SPACE}]
    kept = list(filled)
    for before, after in pairwise([-1, *filled, len(grid)]):
        beside = [cell for at in (before, after) if 0 <= at < len(grid) for cell in grid[at]]
        if after - before > 1 and may_be_cells(beside, used):
            if before >= 0 and after < len(grid):
                kept += range(before + 1, after)
            elif not stated:
                raise PositionTextError("unclear_edge")
    return sorted(kept)


def _has_blank(text: str) -> bool:
    return "||" in text.replace(" ", "")


def _is_sure(labels: list[str]) -> bool:
    return len(labels) > 3 or "".join(labels).isalpha()


def _is_unbroken_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text) and re.search("[-_–—]{2}", text))
