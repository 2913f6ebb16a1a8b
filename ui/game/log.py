"""A board and the moves made on it: all that it takes to watch, measure or judge a game."""

import json
from typing import NamedTuple

from engine import RULES_VERSION, Board, Move
from ui.kit.storage import compact_json

VERSION = 1


class Log(NamedTuple):
    board: Board
    moves: list[Move]

    @classmethod
    def from_json(cls, text: str) -> "Log":
        stored = json.loads(text)
        if stored["version"] != VERSION:
            raise ValueError("not a log of this version")
        moves = [Move(int(t), kind, x, y) for t, kind, x, y in stored["moves"]]
        return cls(Board.from_rows(stored["rows"]), moves)

    def to_json(self) -> str:
        stamps = {"version": VERSION, "rules": RULES_VERSION}
        return compact_json({**stamps, "rows": self.board.rows(), "moves": self.moves})
