"""Bots, and playing them. A bot is a function from a view and a mine count to the cells to open.

>>> result = play(safest, seed=1)
>>> result.won, result.guesses
(True, 0)
"""

from .built_in import best, safest
from .playing import Bot, BotError, Result, play

__all__ = ["Bot", "BotError", "Result", "best", "play", "safest"]
