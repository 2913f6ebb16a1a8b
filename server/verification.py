"""Replaying a submitted log through the engine, and the form in which logs are stored."""

import struct
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine import LEVELS, Board, Game, Move, generate, measure
from engine.grid import Cell
from server.errors import ApiError
from server.scoring import Level, Play

LATEST_MOVE_MS = 2**32 - 1

# Stored logs depend on this layout (t, kind, x, y) and on the order of these kinds.
_RECORD = struct.Struct("<IBBB")
_KINDS = ("open", "chord", "flag", "question", "clear")


class Verified(NamedTuple):
    """A finished game. `length` counts the moves up to the deciding one."""

    play: Play
    board: Board
    length: int


def check_form(moves: Sequence[Move], level: Level, max_moves: int) -> None:
    if not 1 <= len(moves) <= max_moves:
        raise ApiError("invalid_log", f"A log has 1 to {max_moves} moves.")
    width, height = LEVELS[level].width, LEVELS[level].height
    previous = 0
    for number, (t, _, x, y) in enumerate(moves):
        if not (0 <= x < width and 0 <= y < height):
            raise ApiError("invalid_log", f"Move {number} is off the board.")
        if t < previous:
            raise ApiError("invalid_log", f"Move {number} is earlier than the one before it.")
        previous = t


def verify(
    moves: Sequence[Move], level: Level, no_guess: bool, seed: bytes, first: Cell
) -> Verified:
    """Play a well-formed log on the board that was dealt."""
    if moves[0][1:] != ("open", *first):
        raise ApiError("wrong_opening")
    board = generate(replace(LEVELS[level], no_guess=no_guess), seed, *first)
    game = Game(board)
    for length, move in enumerate(moves, start=1):
        game.apply(move)
        if game.status != "playing":
            metrics = measure(board)
            # On the ranked levels the first cell is always a 0, so it solves exactly one opening.
            solved = metrics.solved(game.opened) - 1
            play = Play(level, game.status == "won", metrics.bbbv, solved, move.t)
            return Verified(play, board, length)
    raise ApiError("unfinished")


def pack(moves: Sequence[Move]) -> bytes:
    return b"".join([_RECORD.pack(t, _KINDS.index(kind), x, y) for t, kind, x, y in moves])


def unpack(data: bytes) -> list[Move]:
    return [Move(t, _KINDS[kind], x, y) for t, kind, x, y in _RECORD.iter_unpack(data)]


def first_moves(data: bytes, count: int) -> bytes:
    return data[: count * _RECORD.size]
