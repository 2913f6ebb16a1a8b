"""Writing a move log as EVF 4: each move becomes the classic click that makes it."""

import struct
from collections.abc import Iterable
from operator import itemgetter

from ...board import Board
from ...game import Game
from ...grid import Cell
from ...metrics import measure
from ...move import Move
from ...tally import Miss
from ..errors import FormatError
from ..fields.modes import NO_GUESS, STANDARD
from ..limits import MAX_MOVES, check_duration
from ..parsed_file import CLASSIC_CELL_SIZE, Event
from ..readers.evf import END, EVENT_NAMES, FAIR, HEADER, PAUSE, STEP
from ..replay import Sample
from .gestures import Gesture, along_path

_VERSION = 4
_PROGRAM = "Minesweeper in Python"
_UNKNOWN_COUNTRY = b"XX"
_WON = 0x80
_NO_FLAGS_USED = 0x10
# Rounding a path to the pixels of smaller cells would make it jagged, and so longer.
_FINE_CELL_SIZE = 64

_MAX_STEP_MS = 0xFF
_MAX_PAUSE_MS = 0xFFFF

_CODES = {name: code for code, name in EVENT_NAMES.items()}
_LEFT, _RIGHT, _MIDDLE = ("lc", "lr"), ("rc", "rr"), ("mc", "mr")


def write_evf(
    board: Board,
    moves: Iterable[Move],
    *,
    player: str = "",
    started_at_ms: int = 0,
    no_guess: bool = False,
    aided: bool = False,
    path: Iterable[Sample] = (),
    misses: Iterable[Miss] = (),
) -> bytes:
    """A won, lost or unfinished game as an EVF file. `started_at_ms` counts from 1970.

    `path` is the pointer's `(t, x, y)` in cells. It and `misses` are on the clock of the moves.
    """
    game = Game(board)
    start_ms, gestures = _gestures(game, moves)
    samples: list[Sample] = []
    if start_ms is not None:
        samples = [(round(t) - start_ms, x, y) for t, x, y in path]
        gestures = _with_misses(gestures, misses, start_ms, is_over=game.status != "playing")
    cell_size = _FINE_CELL_SIZE if samples else CLASSIC_CELL_SIZE
    events = along_path(gestures, samples, game, cell_size)
    time_ms = events[-1][0]
    check_duration(time_ms)
    steps = _packed(events)

    summary = (_WON if game.status == "won" else 0) | (0 if aided else FAIR)
    if not any(cell and names[0] in ("rc", "pf") for _, names, cell, _ in gestures):
        summary |= _NO_FLAGS_USED
    mode = NO_GUESS if no_guess else STANDARD
    size = board.height, board.width, board.mines, cell_size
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
            steps,
            bytes([END]),
            nothing,  # checksum
        )
    )


def _gestures(game: Game, moves: Iterable[Move]) -> tuple[int | None, list[Gesture]]:
    """Play the moves. Gives the first opening's time, and at least one gesture timed from it."""
    start_ms: int | None = None
    gestures: list[Gesture] = []
    t = 0
    for move in moves:
        before = game.copy()
        game.apply(move)
        if start_ms is None:
            if not (game.opened or game.exploded):
                continue
            start_ms, gestures = move.t, _early_flags(before)
        t = max(t, move.t - start_ms)
        for names, cell in _clicks(move, before, game):
            may_slide = names == _RIGHT and cell is not None and game.is_open(*cell)
            gestures.append(Gesture(t, names, cell, may_slide))
        if game.status != "playing":
            break
    return start_ms, gestures or [Gesture(0, ("mv",), (0, 0)), *_early_flags(game)]


def _early_flags(game: Game) -> list[Gesture]:
    return [Gesture(0, ("pf",), cell) for cell in game.grid.cells(game.flags)]


def _with_misses(
    gestures: list[Gesture], misses: Iterable[Miss], start_ms: int, *, is_over: bool
) -> list[Gesture]:
    """Readers count a miss only after the first opening and before the deciding click."""
    missed = [
        Gesture(max(t - start_ms, 0), _LEFT if kind == "left" else _RIGHT, None)
        for t, kind in misses
    ]
    if not is_over:
        return sorted([*gestures, *missed], key=itemgetter(0))
    *earlier, last = gestures
    in_time = (miss for miss in missed if miss.t <= last.t)
    return [*sorted([*earlier, *in_time], key=itemgetter(0)), last]


def _clicks(move: Move, before: Game, after: Game) -> list[tuple[tuple[str, ...], Cell | None]]:
    """The events that have this move's effect in a program without question marks."""
    cell, grid = (move.x, move.y), after.grid
    if move.kind == "open":
        return [(_LEFT, cell)]
    if move.kind != "chord":
        if after.flags != before.flags or after.is_open(*cell):
            return [(_RIGHT, cell)]
        # A right click on a covered cell would toggle its flag. Off the board it counts all the
        # same, and changes nothing.
        return [(("mv",), cell), (_RIGHT, None)]
    if after.opened != before.opened and after.board.number(*cell) == 0:
        # Other programs do not chord on a 0, which has covered neighbours where a flag once stood.
        neighbours = grid.block(grid.index(*cell)) & after.opened & ~before.opened
        return [(_LEFT, neighbour) for neighbour in grid.cells(neighbours)]
    return [(_MIDDLE, cell)]


def _packed(events: list[Event]) -> bytes:
    data = bytearray()
    last_t = last_x = last_y = clicks = 0
    for t, name, x, y in events:
        clicks += name in ("lr", "rr", "mr", "pf")
        if clicks > MAX_MOVES:
            raise FormatError("too_many_moves", limit=MAX_MOVES)
        dt = t - last_t
        while dt > _MAX_STEP_MS:
            pause = min(dt, _MAX_PAUSE_MS)
            data += struct.pack(">BH", PAUSE, pause)
            dt -= pause
        data.append(_CODES[name])
        data += struct.pack(STEP, dt, x - last_x, y - last_y)
        last_t, last_x, last_y = t, x, y
    return bytes(data)


def _string(text: str) -> bytes:
    return text.replace("\0", "").encode(errors="replace") + b"\0"


def _bitmap(board: Board) -> bytes:
    bits = "".join(board.rows()).replace("*", "1").replace(".", "0")
    size = (len(bits) + 7) // 8
    return int(bits.ljust(size * 8, "0"), 2).to_bytes(size, "big")
