"""The judge of a guess, which a loss and a review share."""

from typing import Literal

from ...grid import Mask
from ...slices import Slices
from ..counting.odds import Odds
from ..guessing.guesses import Guesses

# A guess this close to the safest is not called worse: in whole percents they may read the same.
_AS_SAFE = 0.01

Cause = Literal[
    "provable_mine", "needless_guess", "worse_guess", "wrong_flag", "bad_luck", "unknown"
]


def judge_guess(odds: Odds, targets: Mask, risk: float, steps: int) -> Slices[Cause]:
    """What would be to blame if opening these cells, with this risk between 0 and 1, lost."""
    lowest = min(each for _, each in odds.risks)
    if not odds.safe and risk <= lowest + _AS_SAFE:
        return "bad_luck"
    if (yield from Guesses(odds, steps).is_as_good(targets, risk)):
        return "bad_luck"
    return "needless_guess" if odds.safe else "worse_guess"
