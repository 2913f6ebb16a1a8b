"""The daily board."""

from datetime import date

from engine.solver.daily_board import daily
from ui.game.setup import Setup


def daily_setup(day: str) -> Setup:
    """Raises ValueError unless `day` is a date such as 2027-01-31."""
    when = date.fromisoformat(day)
    spec, seed, x, y = daily(when)
    return Setup(spec, "daily", seed, start=(x, y), day=when.isoformat())
