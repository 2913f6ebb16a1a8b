"""Replaying a submitted log through the engine, and the form in which logs are stored."""

import struct
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine import LEVELS, Board, Game, Move, generate, measure
from engine.grid import Cell
from server.errors import ApiError
from server.ranked.scoring import Level, Performance

LATEST_MOVE_MS = 2**32 - 1

# Stored logs depend on this layout (t, kind, x, y) and on the order of these kinds.
_PACKED_MOVE = struct.Struct("<IBBB")
_KINDS = ("open", "chord", "flag", "question", "clear")


class Verified(NamedTuple):
    """A finished game. `length` counts the moves up to the deciding one."""

    performance: Performance
    board: Board
    length: int
    no_flags: bool


def check_form(moves: Sequence[Move], level: Level, max_moves: int) -> None:
    if not 1 <= len(moves) <= max_moves:
        raise ApiError("invalid_log", f"A log has 1 to {max_moves} moves.")
    spec = LEVELS[level]
    times, _, xs, ys = zip(*moves, strict=True)
    if min(xs + ys) < 0 or max(xs) >= spec.width or max(ys) >= spec.height:
        raise ApiError("invalid_log", "A move is off the board.")
    if list(times) != sorted(times):
        raise ApiError("invalid_log", "A move is earlier than the one before it.")


def verify(
    moves: Sequence[Move],
    level: Level,
    no_guess: bool,
    seed: bytes,
    first: Cell,
    rules_version: int,
) -> Verified:
    """Play a well-formed log on the board that was dealt, under the rules that dealt it."""
    if moves[0][1:] != ("open", *first):
        raise ApiError("wrong_opening")
    board = generate(replace(LEVELS[level], no_guess=no_guess), seed, *first, rules_version)
    game = Game(board)
    no_flags = True
    for length, move in enumerate(moves, start=1):
        # This counts flags as `tally` does. Calling `tally` would play the whole log a second time.
        if game.apply(move) and move.kind == "flag":
            no_flags = False
        if game.status != "playing":
            metrics = measure(board)
            # On the ranked levels the first cell is always a 0, so it solves exactly one opening.
            solved = metrics.solved(game.opened) - 1
            performance = Performance(level, game.status == "won", metrics.bbbv, solved, move.t)
            return Verified(performance, board, length, no_flags)
    raise ApiError("unfinished")


def pack(moves: Sequence[Move]) -> bytes:
    times, kinds, xs, ys = zip(*moves, strict=True)
    return b"".join(map(_PACKED_MOVE.pack, times, map(_KINDS.index, kinds), xs, ys))


def unpack(data: bytes) -> list[Move]:
    return [Move(t, _KINDS[kind], x, y) for t, kind, x, y in _PACKED_MOVE.iter_unpack(data)]


def first_moves(data: bytes, count: int) -> bytes:
    return data[: count * _PACKED_MOVE.size]
