"""A limit on work, counted in steps so that every machine gives the same answer."""

from collections.abc import Generator
from typing import TypeVar

DEFAULT_STEPS = 500_000

T = TypeVar("T")
# Work that yields its progress, from 0 to 1, between slices.
Slices = Generator[float, None, T]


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

    @property
    def share_spent(self) -> float:
        return min(1.0, self.spent / self.steps) if self.steps else 0.0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.steps is not None and self.spent > self.steps:
            raise BudgetError(self.steps)


def finish(work: Slices[T]) -> T:
    """Do all the slices at once."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result


def held_at(progress: float, work: Slices[T]) -> Slices[T]:
    """The same slices as one small part of longer work, which has made this much progress."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result
        yield progress


def product_steps(bits: int, other_bits: int) -> int:
    """What it costs to multiply two integers of these lengths and add the result to a third."""
    return 1 + ((bits + 64) * (other_bits + 64) >> 19)
