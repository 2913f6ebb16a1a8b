"""The daily board."""

from datetime import date

from engine.generation import deal
from engine.slices import Slices
from engine.solver.dealing.daily_board import daily
from ui.game.boards.setup import Setup

_FIRST_DAY = date(2026, 12, 25)


def daily_number(day: str) -> int:
    """1 on the day of the first daily board. Earlier days have boards too, and give 0 or less."""
    return (date.fromisoformat(day) - _FIRST_DAY).days + 1


def unless_daily(setup: Setup, day: str) -> Slices[Setup]:
    """The day's daily in place of a setup that holds its mines or its seed, or else that setup."""
    todays = daily_setup(day)
    if (setup.seed, setup.spec) == (todays.seed, todays.spec):
        return todays
    if setup.board and setup.spec.mines == todays.spec.mines:
        assert todays.seed and todays.start
        if setup.board == (yield from deal(todays.spec, todays.seed, *todays.start, todays.rules)):
            return todays
    return setup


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
