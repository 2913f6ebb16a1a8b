"""What every reader makes of its file, before any rule is applied."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from ..board import MAX_FILE_SIDE, Board
from ..grid import Cell
from .errors import FormatError
from .limits import MAX_EVENTS

CLASSIC_CELL_SIZE = 16

# Milliseconds, a name, and x and y in pixels from the board's corner. The names are the usual ones:
# `mv` a move; `lc` `lr`, `rc` `rr`, `mc` `mr` a button's press and release; `l` `r` `m` whichever
# of the two is due; `cc` both buttons down; `sc` a left press with Shift; `pf` a flag placed before
# the start; `mt` question marks switched on or off.
Event = tuple[int, str, int, int]


class ParsedFile(NamedTuple):
    """A board, the mouse events on it (None in a board file), and the settings they ran under."""

    board: Board
    events: list[Event] | None = None
    player: bytes = b""
    cell_size: int = CLASSIC_CELL_SIZE
    question_marks: bool = False
    left_click_chords: bool = False
    # The error to raise if the events do not finish the game, as the file may then be cut off.
    error_if_unfinished: FormatError | None = None
    started: datetime | None = None
    no_guess: bool = False
    aided: bool = False
    # Whether the format says that the name is UTF-8.
    is_utf_8: bool = False


def collect(events: Iterable[Event]) -> list[Event]:
    """The events as a list. Reading stops as soon as there are too many."""
    collected = list(islice(events, MAX_EVENTS + 1))
    if len(collected) > MAX_EVENTS:
        raise FormatError("too_many_events", limit=MAX_EVENTS)
    return collected


def check_sides(width: int, height: int) -> None:
    if not (1 <= width <= MAX_FILE_SIDE and 1 <= height <= MAX_FILE_SIDE):
        raise FormatError("board_size", width=width, height=height, limit=MAX_FILE_SIDE)


def board_from_rows(rows: Sequence[str], mines: int) -> Board:
    board = Board.from_rows(rows)
    if board.mines != mines:
        raise FormatError("bad_mines")
    return board


def board_from_cells(width: int, height: int, mines: Sequence[Cell]) -> Board:
    check_sides(width, height)
    rows = [["."] * width for _ in range(height)]
    for x, y in mines:
        if not (0 <= x < width and 0 <= y < height):
            raise FormatError("bad_mines")
        rows[y][x] = "*"
    return board_from_rows(["".join(row) for row in rows], len(mines))
