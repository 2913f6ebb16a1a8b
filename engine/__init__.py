"""The rules of Minesweeper: standard library only, with no clock, I/O or ambient randomness.

>>> game = Game(Board.from_rows(["..*", "...", "..."]))
>>> _ = game.apply(Move(t=0, kind="open", x=0, y=2))
>>> game.status, game.view()
('won', ['01F', '011', '000'])
"""

from engine.board import Board, BoardError
from engine.game import Game
from engine.generation import RULES_VERSION, generate
from engine.metrics import Metrics, measure
from engine.move import Move, MoveError
from engine.spec import LEVELS, Spec, SpecError

__all__ = [
    "LEVELS",
    "RULES_VERSION",
    "Board",
    "BoardError",
    "Game",
    "Metrics",
    "Move",
    "MoveError",
    "Spec",
    "SpecError",
    "generate",
    "measure",
]
