"""The daily board."""

from datetime import date

from engine.solver.dealing.daily_board import daily
from ui.game.boards.setup import Setup


def daily_setup(day: str) -> Setup:
    """Raises ValueError unless `day` is a date such as 2027-01-31."""
    when = date.fromisoformat(day)
    board = daily(when)
    return Setup(
        board.spec,
        "daily",
        board.seed,
        start=(board.x, board.y),
        day=when.isoformat(),
        rules=board.rules,
    )
