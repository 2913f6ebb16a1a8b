"""A board and the moves made on it: all that it takes to watch, measure or judge a game."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from engine import RULES_VERSION, Board, Game, Move
from engine.move import KINDS
from ui.kit.dates import checked_time
from ui.storage.database import compact_json

VERSION = 1

_MANY_MOVES, _MANY_CELLS = 2000, 2000

Outcome = Literal["won", "lost", "unfinished"]


class Log(NamedTuple):
    board: Board
    moves: list[Move]

    @classmethod
    def from_json(cls, text: str) -> "Log":
        """Raises one of `UNREADABLE` unless every move can be made."""
        stored = json.loads(text)
        if stored["version"] != VERSION:
            raise ValueError("not a log of this version")
        board = Board.from_rows(stored["rows"])
        return cls(board, moves_from(stored["moves"], board))

    def to_json(self, rules: int = RULES_VERSION, beside: Mapping[str, object] = {}) -> str:
        """`beside` has further fields, which `from_json` passes over."""
        stamps = {"version": VERSION, "rules": rules}
        return compact_json({**stamps, "rows": self.board.rows(), "moves": self.moves, **beside})

    @property
    def is_large(self) -> bool:
        """Whether playing it through or measuring it makes the page pause noticeably."""
        cells = self.board.width * self.board.height
        return len(self.moves) > _MANY_MOVES or cells > _MANY_CELLS

    def is_lost(self) -> bool:
        return Game(*self).status == "lost"

    def game_before(self, number: int) -> Game:
        """The position before `moves[number]`."""
        return Game(self.board, self.moves[:number])


def moves_from(stored: Iterable[Any], board: Board) -> list[Move]:
    """Raises one of `UNREADABLE` unless every move can be made."""
    moves = [Move(checked_time(t), kind, x, y) for t, kind, x, y in stored]
    for _, kind, x, y in moves:
        whole = type(x) is int and type(y) is int
        if kind not in KINDS or not whole or not board.grid.contains(x, y):
            raise ValueError("a move that cannot be made")
    return moves
