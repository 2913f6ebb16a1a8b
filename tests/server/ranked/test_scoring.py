import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.ranked import scoring
from server.ranked.scoring import Performance
from server.settings import Scoring

RULES = Scoring()


def win(level="expert", bbbv=121, claimed_ms=60_000):
    return Performance(level, True, bbbv, bbbv - 1, claimed_ms)


@pytest.mark.parametrize(
    ("level", "bbbv", "floor_ms"),
    [("beginner", 21, 1_000), ("intermediate", 38, 3_084), ("expert", 121, 10_000)],
)
def test_the_floor_holds_for_the_claim_and_the_window_alike(level, bbbv, floor_ms):
    assert not scoring.too_fast(RULES, win(level, bbbv, floor_ms), floor_ms)
    assert scoring.too_fast(RULES, win(level, bbbv, floor_ms - 1), 60_000)
    assert scoring.too_fast(RULES, win(level, bbbv, 60_000), floor_ms - 1)


def test_every_real_win_on_a_standard_level_passes_the_floor(shared_data):
    levels = {(8, 8, 10): "beginner", (16, 16, 40): "intermediate", (30, 16, 99): "expert"}
    wins = [
        win(level, game["bbbv"], game["time_ms"])
        for game in json.loads((shared_data / "replays" / "expected.json").read_text()).values()
        if game["won"] and (level := levels.get((game["width"], game["height"], game["mines"])))
    ]
    assert {play.level for play in wins} == set(levels.values())
    assert [play for play in wins if scoring.too_fast(RULES, play, play.claimed_ms)] == []


@pytest.mark.parametrize(
    ("play", "window_ms", "expected"),
    [
        (win(), 60_500, (60_000, None)),
        (win(), 60_501, (60_001, None)),
        (win(), 80_000, (79_500, None)),
        (win(), 80_001, (None, "late")),
        (win(), 58_000, (60_000, None)),
        (win(), 57_999, (None, "clock")),
        (win(bbbv=100), 60_000, (60_000, None)),
        (win(bbbv=99), 60_000, (None, "low_3bv")),
        (win("intermediate", 29), 60_000, (None, "low_3bv")),
        (win("beginner", 4, 400), 400, (None, "low_3bv")),
        (win("beginner", 5, 499), 499, (499, "held")),
        (win("intermediate", 30, 4_999), 5_000, (4_999, "held")),
        (win(claimed_ms=24_999), 25_000, (24_999, "held")),
        (win(claimed_ms=25_000), 25_000, (25_000, None)),
        (win(claimed_ms=20_000), 30_000, (29_500, None)),
        (win()._replace(won=False), 999_000, (None, None)),
    ],
)
def test_timing(play, window_ms, expected):
    assert scoring.timing(RULES, play, window_ms) == expected


@given(claimed_ms=st.integers(0, 10**6), window_ms=st.integers(0, 10**6))
def test_no_claim_gains_more_than_the_allowance(claimed_ms, window_ms):
    time_ms, _ = scoring.timing(RULES, win(claimed_ms=claimed_ms), window_ms)
    assert time_ms is None or time_ms >= window_ms - 500


def test_a_loss_earns_part_and_nothing_for_impossible_speed():
    loss = Performance("expert", False, 150, 100, 60_000)
    assert scoring.xp_worth(RULES, loss, 60_000) == 50
    assert scoring.xp_worth(RULES, loss, 1_000) == 6
    assert not scoring.too_fast(RULES, loss, 0)
