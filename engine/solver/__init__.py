"""Probabilities, hints, reviews and no-guess boards. `import engine` does not load any of it.

>>> advice = hint(["...", "121", "000"], 2)
>>> advice.kind, advice.cell, advice.proof.reasoning
('mine', (2, 0), 'two')
"""

from .analysis import Analysis
from .best_moves import BestMove, best_move, best_move_in_slices
from .budget import BudgetError
from .daily_board import Daily, daily
from .game_review import Mark, Review, review
from .grading import Grade, grade
from .hints import Hint, hint
from .losses import Judgement, judge_loss, judge_loss_in_slices
from .naming import Pattern, pattern_of, patterns
from .odds import probabilities
from .position import ImpossibleError, PositionError
from .proof import Clue, Proof

__all__ = [
    "Analysis",
    "BestMove",
    "BudgetError",
    "Clue",
    "Daily",
    "Grade",
    "Hint",
    "ImpossibleError",
    "Judgement",
    "Mark",
    "Pattern",
    "PositionError",
    "Proof",
    "Review",
    "best_move",
    "best_move_in_slices",
    "daily",
    "grade",
    "hint",
    "judge_loss",
    "judge_loss_in_slices",
    "pattern_of",
    "patterns",
    "probabilities",
    "review",
]
