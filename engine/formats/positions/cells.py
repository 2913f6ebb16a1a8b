"""Splitting a position's lines into rows of cells, before any symbol has a meaning."""

import math
import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ...board import MAX_FILE_SIDE
from .errors import PositionTextError
from .labels import without_labels
from .lines import Header, Line, words_of
from .rules import without_rules
from .symbols import DIGITS, SPACE

_INNERMOST_LIST = re.compile(r"\[([^\[\]]*+)\]")
_BRACKETED_CELLS = re.compile(r"\] ?\[[^\[\]]{1,3}\]")
_QUOTED = re.compile(r"""["']([^"',\n]*+)["']""")
# As arrays print them: -1, 10, 2., 2.0 or 2.000e+00.
_NUMBER = re.compile(r"-?\d{1,2}|-?\d{1,2}\.0*|-?\d\.\d+e\+0[01]|nan|None")
_QUOTING = dict.fromkeys(map(ord, "\"'`\\"))


class Row(NamedTuple):
    line: int
    cells: list[str]


def rows_of(lines: list[Line], header: Header) -> list[Row]:
    """Rows of one length."""
    rows = _listed(lines, header) or _split(_drawn(lines, header), header)
    if not any(row.cells for row in rows):
        raise PositionTextError("no_rows")
    _check_side(max(len(row.cells) for row in rows) - 2)
    if len(rows) != header.height:
        rows = [rows[y] for y in _not_spacing([row.cells for row in rows])]
    _check_even(rows, None)
    if rows and len(rows[0].cells) != header.width:
        kept = _not_spacing(list(zip(*(row.cells for row in rows), strict=True)))
        rows = [Row(line, [cells[x] for x in kept]) for line, cells in rows]
    if not rows:
        raise PositionTextError("no_rows")
    _check_side(max(len(rows), len(rows[0].cells)))
    _check_even(rows, header.width)
    if header.height is not None and len(rows) != header.height:
        raise PositionTextError("wrong_height", height=header.height, count=len(rows))
    return rows


def _drawn(lines: list[Line], header: Header) -> list[Line]:
    """The lines that are rows, without what is drawn round them."""
    lines = [Line(number, re.sub(r"\] ?\[|[\[\]]", "|", text)) for number, text in lines]
    if len(lines) == 1:
        return _on_one_line(lines[0])
    if sum(bool(words_of(line.text)) for line in lines) != header.height:
        lines = without_rules(lines)
    filled = [line for line in lines if words_of(line.text)]
    unlabelled = without_labels(filled, header)
    if not set(filled).issuperset(unlabelled):
        # Each row had a label, so a blank line is not one.
        return unlabelled
    return sorted(set(lines).difference(filled).union(unlabelled))


def _listed(lines: list[Line], header: Header) -> list[Row]:
    """A list's rows, if this is one. Brackets or quotes end a row, and line breaks do not."""
    text = "\n".join(line.text for line in lines)
    if not (lists := list(_INNERMOST_LIST.finditer(text))) or _BRACKETED_CELLS.search(text):
        return []
    if re.search(r"[\d.],? \.\.\.,? +-?\d", text):
        raise PositionTextError("shortened")
    is_of_strings = text.count("[") == 1 and bool(_QUOTED.search(text))
    found = list(_QUOTED.finditer(text, *lists[0].span())) if is_of_strings else lists
    _check_side(len(found))
    rows = [Line(lines[text.count("\n", 0, row.start())].number, row[1]) for row in found]
    items = [_QUOTED.findall(row.text) or words_of(row.text) for row in rows]
    if is_of_strings or all(len(each) == 1 and not _NUMBER.fullmatch(each[0]) for each in items):
        return _split(rows, header)
    return [Row(row.number, [*map(_symbol, each)]) for row, each in zip(rows, items, strict=True)]


def _on_one_line(line: Line) -> list[Line]:
    rows = words_of(line.text.replace("/", " "))
    is_rows = rows and min(map(len, rows)) > 1 and not {"-1", "10"} & {*rows}
    _check_side(len(rows))
    return [Line(line.number, row) for row in rows] if is_rows else [line]


def _split(lines: list[Line], header: Header) -> list[Row]:
    """Cells are parted by a delimiter, or else by spaces, or else each character is one."""
    _check_side(sum(bool(words_of(line.text)) for line in lines))
    texts = _without_borders([line.text.translate(_QUOTING) for line in lines])
    words = [words_of(text) for text in texts]
    inner = "\n".join(text.strip() for text in texts)
    if (delimiter := max("|,;\t", key=inner.count)) in inner:
        split = [[field.strip(" \t,;") for field in text.split(delimiter)] for text in texts]
        split = _without_ragged_ends(split)
    elif _has_long_numbers(words):
        split = words
    else:
        split = _characters(texts, header)
    return [
        Row(line.number, [_symbol(cell) for cell in cells])
        for line, cells in zip(lines, split, strict=True)
    ]


def _without_borders(texts: list[str]) -> list[str]:
    """A bar at an end of every row is a border. At the end of only some, it has a blank cell."""
    filled = [text.strip() for text in texts if text.strip()]
    if all(text.startswith("|") for text in filled):
        texts = [text.lstrip()[1:] for text in texts]
    if all(text.endswith("|") for text in filled):
        texts = [text.rstrip()[:-1] for text in texts]
    return texts


def _without_ragged_ends(rows: list[list[str]]) -> list[list[str]]:
    """Rows need not agree on a last delimiter, and a line that has none may be just blank."""
    if len({len(row) for row in rows if any(row)}) > 1:
        return [row if row[-1] else row[:-1] for row in rows]
    return rows


def _has_long_numbers(rows: list[list[str]]) -> bool:
    long = {word for words in rows for word in words if len(word) > 1}
    return bool(long) and (max(map(len, rows)) > 1) and all(map(_NUMBER.fullmatch, long))


def _characters(texts: list[str], header: Header) -> list[list[str]]:
    """Spaces can be cells only in lines of one length. Margins and even spacing are not."""
    packed = [list("".join(text.split())) for text in texts]
    filled = [text for text in texts if text.strip()]
    is_complete = "0" in "".join(filled) and len({len(row) for row in packed if row}) == 1
    if is_complete or len(set(map(len, filled))) != 1:
        return packed
    length = len(filled[0])
    used = [x for x, column in enumerate(zip(*filled, strict=True)) if "".join(column).strip()]
    step = math.gcd(*(x - used[0] for x in used)) or 1
    cells = slice(None) if length == header.width else slice(used[0], used[-1] + 1, step)
    return [[each.strip() for each in text[cells]] if len(text) == length else [] for text in texts]


def _symbol(cell: str) -> str:
    if len(cell) > 1 and "." in cell and _NUMBER.fullmatch(cell):
        return f"{float(cell):g}"
    is_bold = len(cell) > 4 and cell[:2] == cell[-2:] == "**"
    return cell[2:-2] if is_bold else cell.strip() or SPACE


def _not_spacing(rows: Sequence[Sequence[str]]) -> list[int]:
    """The rows, or columns, that are cells. Blank ones are only if they lie beside numbers alone.

    Taken either way, those then change no cell's odds.
    """
    is_blank = [set(row) <= {SPACE} for row in rows]
    used = {cell for row in rows for cell in row}
    width = max(map(len, rows))
    kept = []
    for blank, group in groupby(range(len(rows)), is_blank.__getitem__):
        run = list(group)
        beside = {cell for row in rows[max(0, run[0] - 1) : run[-1] + 2] for cell in row}
        if not blank or ("0" not in used and beside - {SPACE} and beside <= DIGITS | {SPACE}):
            kept += [at for at in run if not blank or len(rows[at]) == width]
    return kept


def _check_side(cells: int) -> None:
    if cells > MAX_FILE_SIDE:
        raise PositionTextError("too_many_cells", limit=MAX_FILE_SIDE)


def _check_even(rows: list[Row], stated: int | None) -> None:
    widths = [len(row.cells) for row in rows]
    # With the commonest width, the error names the odd row even if it is the first.
    width = max(widths, key=widths.count, default=0) if stated is None else stated
    for (line, _), count in zip(rows, widths, strict=True):
        if count != width and stated is not None:
            raise PositionTextError("wrong_width", line=line, count=count, width=width)
        if count != width:
            other = rows[widths.index(width)].line
            raise PositionTextError("uneven_rows", line=line, count=count, other=other, width=width)
