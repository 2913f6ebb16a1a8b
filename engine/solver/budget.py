"""A limit on work, counted in steps so that every machine gives the same answer."""

DEFAULT_STEPS = 500_000


class BudgetError(ValueError):
    """A position that takes more steps to count exactly than were allowed."""

    def __init__(self, steps: int) -> None:
        super().__init__(f"counting this position exactly takes more than {steps:,} steps")
        self.steps = steps


class Budget:
    """`steps` of work to draw on, or no limit for None."""

    def __init__(self, steps: int | None) -> None:
        self.steps = steps
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.steps is not None and self.spent > self.steps:
            raise BudgetError(self.steps)


def product_steps(bits: int, other_bits: int) -> int:
    """What it costs to multiply two integers of these lengths and add the result to a third."""
    return 1 + ((bits + 64) * (other_bits + 64) >> 19)
