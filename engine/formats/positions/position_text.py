"""Reading and writing a position as text: first its `lines`, then `cells`, then `symbols`."""

import re
from collections.abc import Mapping, Sequence

from ...position import Position
from .cells import Row, rows_of
from .errors import PositionTextError
from .lines import Line, lines_of, plain, split_header, words_of
from .symbols import FACES, SPACE, SYMBOLS, faces_of

# More strange symbols than this are not a position, so nobody is asked what they mean.
_MOST_QUESTIONS = 4
_LOST = frozenset("@💥❌")
# What differs in Metasweeper's `.board`, and after a size, as in JSMinesweeper's `.mine`.
_BOARD_FACES = {"⬜": ".", "?": "?", "❓": "?"}
_BOARD_LOST = _LOST | set("X#💣")
_MINE_FACES = {"?": "?", "@": "@"}


def read_position(
    data: str | bytes, mines: int | None = None, *, meanings: Mapping[str, str] | None = None
) -> tuple[list[str], int]:
    """The view and mine count of a position that is typed, or saved as `.mine` or `.board`.

    `mines` replaces any count in the text. `meanings` says of a symbol that it is "covered",
    "empty" or "flag". What cannot be read raises a PositionTextError, which is a ValueError.

    >>> read_position("3x2x1\\n01H\\n01F")
    (['01.', '01F'], 1)
    >>> read_position(".1*\\n.1*", 1, meanings={"*": "covered"})
    (['01.', '01.'], 1)
    """
    view, stated = read_view(data, meanings=meanings)
    if (mines := stated if mines is None else mines) is None:
        raise PositionTextError("no_mine_count")
    return view, mines


def read_view(
    data: str | bytes, *, meanings: Mapping[str, str] | None = None
) -> tuple[list[str], int | None]:
    """As `read_position`, but the count is None if the text has none. Neither asks if it fits."""
    given = _given_faces(meanings or {})
    lines = lines_of(data)
    board = _board_file(lines)
    header, lines = split_header(board or lines)
    rows = rows_of(lines, header)
    written = {cell for row in rows for cell in row.cells}
    used = set(map(str.upper, written))
    if board:
        given = _BOARD_FACES | given
    elif header.width is not None and used <= set("012345678HIFMO?@"):
        # JSMinesweeper has a second kind of flag, but people also type the letter for 0.
        if "O" in written - given.keys() and "0" not in used:
            raise PositionTextError("ambiguous", {"O": ("empty", "flag")}, symbols="'O'")
        given = _MINE_FACES | ({"O": "F"} if "0" in used else {}) | given
    _check_symbols(rows, used - given.keys(), _BOARD_LOST if board else _LOST)
    faces = faces_of(used, given)
    view = ["".join(faces[cell.upper()] for cell in row.cells) for row in rows]
    if header.mines is not None and header.is_less_flags:
        return view, header.mines + "".join(view).count("F")
    return view, header.mines


def write_position(view: Sequence[str], mines: int) -> str:
    """Text that reads back as this position, possible or not. It is laid out as a `.mine` file.

    >>> write_position(["01.", "01F"], 1)
    '3x2x1\\n01H\\n01F\\n'
    """
    grid = Position.from_view(view, mines).grid
    return "\n".join([f"{grid.width}x{grid.height}x{mines}", *view, ""]).replace(".", "H")


def _given_faces(meanings: Mapping[str, str]) -> dict[str, str]:
    faces = {}
    for symbol, meaning in meanings.items():
        if meaning not in FACES:
            raise ValueError(f"a symbol means 'covered', 'empty' or 'flag', not {meaning!r}")
        faces[plain(symbol).strip().upper() or SPACE] = FACES[meaning]
    return faces


def _board_file(lines: list[Line]) -> list[Line]:
    """The size, count and view of a `.board` file, or nothing if this is not one."""
    section, kept = "", []
    sections = set()
    for line in lines:
        text = " ".join(words_of(line.text)).lower()
        if re.fullmatch(r"\[(real|view)\]", text):
            sections.add(section := text)
        elif section == "[view]" or re.match(r"(rows|columns|mines) ?:", text):
            kept.append(line)
    if sections == {"[real]"}:
        raise PositionTextError("mines_only")
    return kept if sections else []


def _check_symbols(rows: list[Row], used: set[str], lost: frozenset[str]) -> None:
    refused = used & lost or used - SYMBOLS
    for line, cells in rows if refused else ():
        for x, symbol in enumerate(cells):
            if symbol.upper() in refused & lost:
                raise PositionTextError("game_over", line=line, symbol=repr(symbol))
            if symbol.upper() in refused:
                asked = sorted(refused) if len(refused) <= _MOST_QUESTIONS else []
                choices = dict.fromkeys(asked, tuple(FACES))
                facts = {"line": line, "cell": x + 1}
                raise PositionTextError(
                    "unknown_symbol", choices, symbol=repr(symbol[:20]), **facts
                )
