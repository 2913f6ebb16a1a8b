"""Probabilities, hints, reviews and no-guess boards. `import engine` does not load any of it.

>>> advice = hint(["...", "121", "000"], 2)
>>> advice.kind, advice.cell, advice.proof.reasoning
('mine', (2, 0), 'two')
"""

from ..position import PositionError
from .budget import BudgetError
from .constraints import ImpossibleError
from .counting.analysis import Analysis
from .counting.odds import probabilities
from .dealing.daily_board import Daily, daily
from .dealing.grading import Grade, grade
from .guessing.best_moves import BestMove, best_move, best_move_in_slices
from .proofs.hints import Hint, hint
from .proofs.named_patterns import Pattern, pattern_of, patterns
from .proofs.proof import Clue, Proof
from .reviewing.game_review import Mark, Review, review
from .reviewing.losses import Judgement, judge_loss, judge_loss_in_slices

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
