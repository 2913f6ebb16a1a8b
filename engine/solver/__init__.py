"""Probabilities, hints, reviews and no-guess boards. `import engine` does not load any of it.

>>> advice = hint(["...", "121", "000"], 2)
>>> advice.kind, advice.cell, advice.proof.reasoning
('mine', (2, 0), 'two')
"""

from engine.solver.budget import BudgetError
from engine.solver.daily_board import Daily, daily
from engine.solver.game_review import Mark, Review, review
from engine.solver.grading import Grade, grade
from engine.solver.hints import Hint, hint
from engine.solver.losses import Judgement, judge_loss
from engine.solver.odds import probabilities
from engine.solver.position import ImpossibleError, PositionError
from engine.solver.proof import Clue, Proof

__all__ = [
    "BudgetError",
    "Clue",
    "Daily",
    "Grade",
    "Hint",
    "ImpossibleError",
    "Judgement",
    "Mark",
    "PositionError",
    "Proof",
    "Review",
    "daily",
    "grade",
    "hint",
    "judge_loss",
    "probabilities",
    "review",
]
