from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.accounts.progress import level_for, level_start, streak
from server.settings import Scoring

RULES = Scoring()


@given(xp=st.integers(0, 10**9))
def test_xp_lies_inside_its_level(xp):
    level = level_for(RULES, xp)
    assert level_start(RULES, level) <= xp < level_start(RULES, level + 1)


def test_the_first_levels():
    assert [level_start(RULES, level) for level in (1, 2, 3, 4)] == [0, 100, 300, 600]


@pytest.mark.parametrize(
    ("days_ago", "expected"),
    [([], 0), ([0], 1), ([1, 2], 2), ([2, 3], 0), ([0, 1, 3, 4], 2), ([-1, 0, 1], 3)],
)
def test_streak(days_ago, expected):
    today = date(2031, 3, 1)
    assert streak([today - timedelta(days) for days in days_ago], today) == expected
