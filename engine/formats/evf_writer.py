"""Writing a move log as EVF 4: each move becomes the classic click that makes it."""

import struct
from collections.abc import Iterable, Iterator

from ..board import Board
from ..game import Game
from ..grid import Cell
from ..metrics import measure
from ..move import Move
from .errors import FormatError
from .evf import END, EVENT_NAMES, HEADER, PAUSE, STEP
from .limits import MAX_MOVES
from .recording import CLASSIC_CELL_SIZE, Event

_VERSION = 4
_PROGRAM = "Minesweeper (Python)"
_UNKNOWN_COUNTRY = b"XX"
_WON = 0x80
_NO_FLAGS_USED = 0x10
_STANDARD_MODE = 0
_NO_GUESS_MODE = 5

_MAX_STEP_MS = 0xFF
_MAX_PAUSE_MS = 0xFFFF
_MAX_DAYS = 49  # The game time is a 32-bit count of milliseconds.
_DAY_MS = 24 * 60 * 60 * 1000

_CODES = {name: code for code, name in EVENT_NAMES.items()}
_LEFT, _RIGHT, _MIDDLE = ("lc", "lr"), ("rc", "rr"), ("mc", "mr")


def write_evf(
    board: Board,
    moves: Iterable[Move],
    *,
    player: str = "",
    started_at_ms: int = 0,
    no_guess: bool = False,
) -> bytes:
    """A won, lost or unfinished game as an EVF file. `started_at_ms` counts from 1970."""
    game = Game(board)
    events = list(_events(game, moves))
    time_ms = events[-1][0]
    if time_ms > _MAX_DAYS * _DAY_MS:
        raise FormatError("too_long", limit=_MAX_DAYS)
    if sum(name in ("lr", "rr", "mr", "pf") for _, name, _, _ in events) > MAX_MOVES:
        raise FormatError("too_many_moves", limit=MAX_MOVES)

    summary = _WON if game.status == "won" else 0
    if not any(name in ("rc", "pf") for _, name, _, _ in events):
        summary |= _NO_FLAGS_USED
    mode = _NO_GUESS_MODE if no_guess else _STANDARD_MODE
    size = board.height, board.width, board.mines, CLASSIC_CELL_SIZE
    start_us, end_us = started_at_ms * 1000, (started_at_ms + time_ms) * 1000
    nothing = bytes(2)  # a length or a count of 0
    return b"".join(
        (
            struct.pack(HEADER, _VERSION, summary, 0, *size, mode, measure(board).bbbv),
            struct.pack(">I2sQQ", time_ms, _UNKNOWN_COUNTRY, start_us, end_us),
            *map(_string, (_PROGRAM, player, "", "")),  # the last two are tournament tags
            nothing,  # device id
            _bitmap(board),
            nothing,  # custom metrics
            *_steps(events),
            bytes([END]),
            nothing,  # checksum
        )
    )


def _events(game: Game, moves: Iterable[Move]) -> Iterator[Event]:
    """Play the moves, and yield at least one event, timed from the first opening."""
    start_ms: int | None = None
    t = 0
    for move in moves:
        before = game.copy()
        game.apply(move)
        if start_ms is None:
            if not (game.opened or game.exploded):
                continue
            start_ms = move.t
            yield from _early_flags(before)
        t = max(t, move.t - start_ms)
        for names, cell in _clicks(move, before, game):
            yield from (_event(t, name, cell) for name in names)
        if game.status != "playing":
            return
    if start_ms is None:
        yield _event(0, "mv", (0, 0))
        yield from _early_flags(game)


def _early_flags(game: Game) -> list[Event]:
    return [_event(0, "pf", cell) for cell in game.grid.cells(game.flags)]


def _clicks(move: Move, before: Game, after: Game) -> list[tuple[tuple[str, ...], Cell]]:
    """The events that have this move's effect in a program without question marks."""
    cell, grid = (move.x, move.y), after.grid
    if move.kind == "open":
        return [(_LEFT, cell)]
    if move.kind != "chord":
        # A right click on a covered cell always toggles its flag, so a move that does not is left
        # as a movement of the pointer.
        is_click = after.flags != before.flags or after.is_open(*cell)
        return [(_RIGHT if is_click else ("mv",), cell)]
    if after.opened != before.opened and after.board.number(*cell) == 0:
        # Other programs do not chord on a 0, which has covered neighbours where a flag once stood.
        neighbours = grid.block(grid.index(*cell)) & after.opened & ~before.opened
        return [(_LEFT, neighbour) for neighbour in grid.cells(neighbours)]
    return [(_MIDDLE, cell)]


def _event(t: int, name: str, cell: Cell) -> Event:
    x, y = (number * CLASSIC_CELL_SIZE + CLASSIC_CELL_SIZE // 2 for number in cell)
    return t, name, x, y


def _steps(events: list[Event]) -> Iterator[bytes]:
    last_t = last_x = last_y = 0
    for t, name, x, y in events:
        dt = t - last_t
        while dt > _MAX_STEP_MS:
            pause = min(dt, _MAX_PAUSE_MS)
            yield struct.pack(">BH", PAUSE, pause)
            dt -= pause
        yield bytes([_CODES[name]]) + struct.pack(STEP, dt, x - last_x, y - last_y)
        last_t, last_x, last_y = t, x, y


def _string(text: str) -> bytes:
    return text.replace("\0", "").encode(errors="replace") + b"\0"


def _bitmap(board: Board) -> bytes:
    bits = "".join(board.rows()).replace("*", "1").replace(".", "0")
    size = (len(bits) + 7) // 8
    return int(bits.ljust(size * 8, "0"), 2).to_bytes(size, "big")
