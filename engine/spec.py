"""What kind of board to deal, and the limits on that choice."""

from dataclasses import dataclass

MAX_SIDE = 100


class SpecError(ValueError):
    """A board that cannot be dealt. `code`, `low` and `high` let a page word it in any language."""

    def __init__(self, code: str, low: int, high: int, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.low = low
        self.high = high


@dataclass(frozen=True)
class Spec:
    """A board's size, mine count and way of dealing."""

    width: int
    height: int
    mines: int
    no_guess: bool = False
    wide_start: bool = False
    grade: str | None = None

    def __post_init__(self) -> None:
        _require_within("width", self.width, 1, MAX_SIDE)
        _require_within("height", self.height, 1, MAX_SIDE)
        if self.cells < 2:
            message = "a board needs at least 2 cells: 1 mine and 1 safe cell"
            raise SpecError("cells", 2, MAX_SIDE * MAX_SIDE, message)
        _require_within("mines", self.mines, 1, self.cells - 1)

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def level(self) -> str | None:
        """The standard level with this size and mine count, if there is one."""
        size = (self.width, self.height, self.mines)
        for name, level in LEVELS.items():
            if size == (level.width, level.height, level.mines):
                return name
        return None


def _require_within(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        message = f"{name} must be a whole number from {low} to {high}, not {value!r}"
        raise SpecError(name, low, high, message)


LEVELS = {
    "beginner": Spec(9, 9, 10),
    "intermediate": Spec(16, 16, 40),
    "expert": Spec(30, 16, 99),
}
