"""A limit on work, counted in steps so that every machine gives the same answer.

A step is one state or transition of a sweep, or a similar amount of long multiplication. Deductions
from one or two numbers are not charged. Every stage of the solver is a generator, which asks its
`Budget` when to yield.
"""

from collections.abc import Iterable
from typing import TypeVar

from ..slices import Slices

DEFAULT_STEPS = 500_000
# Work on the masks around one cell is never charged, but takes about this long on a large board.
STEPS_FOR_A_CELL = 20

_STEPS_IN_A_SLICE = 3000

T = TypeVar("T")


class BudgetError(ValueError):
    """A position that takes more steps to count exactly than were allowed."""

    def __init__(self, steps: int) -> None:
        super().__init__(f"counting this position exactly takes more than {steps:,} steps")
        self.steps = steps

    def __reduce__(self) -> tuple[object, ...]:
        # Without it the error cannot be unpickled, which hangs a pool of processes.
        return BudgetError, (self.steps,)


class Budget:
    """`steps` of work to draw on, or no limit for None."""

    def __init__(self, steps: int | None) -> None:
        self.steps = steps
        self.spent = 0
        self._slice_end = _STEPS_IN_A_SLICE

    @property
    def share_spent(self) -> float:
        return min(1.0, self.spent / self.steps) if self.steps else 0.0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.steps is not None and self.spent > self.steps:
            raise BudgetError(self.steps)

    def ends_slice(self, uncharged: int = 0) -> bool:
        """Whether to yield now. `uncharged` work counts towards the slice, not the budget."""
        self._slice_end -= uncharged
        if self.spent < self._slice_end:
            return False
        self._slice_end = self.spent + _STEPS_IN_A_SLICE
        return True

    def gather(self, items: Iterable[T], count: int, steps_each: int) -> Slices[list[T]]:
        """The list of about `count` items that each take so many steps. It spends nothing."""
        if count * steps_each < _STEPS_IN_A_SLICE:
            if self.ends_slice(count * steps_each):
                yield self.share_spent
            return list(items)
        found = []
        for item in items:
            found.append(item)
            if self.ends_slice(steps_each):
                yield self.share_spent
        return found


def product_steps(bits: int, other_bits: int) -> int:
    """What it costs to multiply two integers of these lengths and add the result to a third."""
    return 1 + ((bits + 64) * (other_bits + 64) >> 19)
