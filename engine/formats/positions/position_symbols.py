"""What the symbols of a typed position mean. Some can stand for a covered or an empty cell."""

from collections.abc import Iterator

_DIGITS = frozenset("012345678")
_WITHOUT_DIGITS = dict.fromkeys(map(ord, _DIGITS))
_COVERED = frozenset("HIU#■█▓▒⬛🟦")
_FLAGS = frozenset("FM*!⚑🚩💣")
# Covered cells to some people, and marks on them to others.
_MARKS = frozenset("?X")
# Covered cells to some people, and empty ones to others.
_BLANKS = frozenset(".-_O·•–—□░⬜")
# What people draw lines with.
_RULES = frozenset("-–—_=~#+:")

SYMBOLS = _DIGITS | _COVERED | _FLAGS | _MARKS | _BLANKS


def to_view(rows: list[str], is_mine_file: bool) -> list[str]:
    rows = [row.upper() for row in rows]
    used = set("".join(rows))
    if used == {"*", "."}:
        raise ValueError("this shows where the mines are, not the numbers that a player sees")
    if is_mine_file and used <= _DIGITS | set("HIFMO") and not stands_for_zero("O", rows):
        # JSMinesweeper has a second kind of flag.
        rows = [row.replace("O", "F") for row in rows]
    meanings = dict.fromkeys(_COVERED | _BLANKS | {"X"}, ".") | dict.fromkeys(_FLAGS, "F")
    meanings |= dict.fromkeys(_empty_symbols(rows), "0")
    return ["".join(meanings.get(symbol, symbol) for symbol in row) for row in rows]


def rules_among(rows: list[str]) -> set[str]:
    """The rows that are only a line, such as a table's border, though it may look like cells."""
    drawn = {row for row in rows if _RULES.issuperset(row)}
    if not drawn:
        return drawn
    rows = [row.upper() for row in rows]
    used = set("".join(row for row in rows if row not in drawn))
    empty = _standing_for_zero(set("".join(rows)) & _BLANKS, rows)
    # A symbol that only this row uses can mean "covered" only if the other rows have no symbol for
    # covered cells.
    possible = used | empty if used & (_COVERED | _BLANKS - empty) else SYMBOLS
    return {row for row in drawn if possible.isdisjoint(row) or not SYMBOLS.issuperset(row)}


def stands_for_zero(symbol: str, rows: list[str]) -> bool:
    return bool(_standing_for_zero({symbol}, rows))


def _empty_symbols(rows: list[str]) -> set[str]:
    """The symbols that mean 0 here. That is possible only if another symbol means "covered"."""
    used = set("".join(rows))
    blanks = used & _BLANKS
    if "0" in used:
        return set()
    if used & _COVERED:
        return blanks
    if len(blanks | used & _MARKS) < 2:
        return set()
    fitting = _standing_for_zero(blanks, rows)
    # In a view, `.` is covered and `?` is a mark. Nobody marks a cell that touches no number.
    may_be_a_view = fitting == {"."} and "?" in used and not _has_remote_question(rows)
    if len(fitting) > 1 or may_be_a_view or (len(blanks) > 1 and not fitting):
        symbols = " and ".join(map(repr, sorted(blanks | used & _MARKS)))
        raise ValueError(
            f"it is unclear which of {symbols} is a covered cell: "
            "write H for covered cells and 0 for empty ones"
        )
    return fitting


def _standing_for_zero(blanks: set[str], rows: list[str]) -> set[str]:
    """An empty cell opens all around it, and a number needs enough cells for its mines."""
    fitting = set() if any("0" in row for row in rows) else set(blanks)
    for symbol, around in _neighbourhoods(rows):
        if not fitting:
            break
        shut = around.translate(_WITHOUT_DIGITS)
        if symbol in fitting and shut.strip(symbol):
            fitting.remove(symbol)
        elif symbol in _DIGITS:
            spare = len(shut) - int(symbol)
            fitting = {blank for blank in fitting if shut.count(blank) <= spare}
    return fitting


def _has_remote_question(rows: list[str]) -> bool:
    return any(
        symbol == "?" and _DIGITS.isdisjoint(around) for symbol, around in _neighbourhoods(rows)
    )


def _neighbourhoods(rows: list[str]) -> Iterator[tuple[str, str]]:
    """Each cell, and the block of cells that it is in the middle of."""
    for y, row in enumerate(rows):
        near = rows[max(0, y - 1) : y + 2]
        for x, symbol in enumerate(row):
            yield symbol, "".join(each[max(0, x - 1) : x + 2] for each in near)
