"""What a finished game is worth, and when it is refused. Every number comes in as an argument."""

from typing import Literal, NamedTuple

from server.settings import Scoring

Level = Literal["beginner", "intermediate", "expert"]
Reason = Literal["late", "clock", "low_3bv", "held"]


class Performance(NamedTuple):
    """What replaying a log showed. `solved` is the 3BV done beyond the first opening."""

    level: Level
    won: bool
    bbbv: int
    solved: int
    claimed_ms: int


class Timing(NamedTuple):
    """A game's ranked time, if it has one, and why a win is kept off the time boards."""

    time_ms: int | None
    reason: Reason | None


def too_fast(rules: Scoring, performance: Performance, window_ms: int) -> bool:
    return performance.won and performance.bbbv - 1 > _most_solvable(rules, performance, window_ms)


def timing(rules: Scoring, performance: Performance, window_ms: int) -> Timing:
    if not performance.won:
        return Timing(None, None)
    if window_ms - performance.claimed_ms > rules.late_after_ms:
        return Timing(None, "late")
    if performance.claimed_ms - window_ms > rules.clock_slack_ms:
        return Timing(None, "clock")
    if performance.bbbv < rules.least_3bv.at(performance.level):
        return Timing(None, "low_3bv")
    time_ms = max(performance.claimed_ms, window_ms - rules.allowance_ms)
    return Timing(time_ms, "held" if time_ms < rules.hold_under_ms.at(performance.level) else None)


def xp_worth(rules: Scoring, performance: Performance, window_ms: int) -> int:
    """A game's XP before the daily cap."""
    if performance.won:
        return performance.solved
    # A loss is never refused for its speed, but earns nothing for work faster than the floor.
    return (
        min(performance.solved, _most_solvable(rules, performance, window_ms))
        * rules.loss_xp_percent
        // 100
    )


def within_daily_cap(rules: Scoring, xp: int, earned_that_day: int) -> int:
    return max(0, min(xp, rules.daily_xp_cap - earned_that_day))


def _most_solvable(rules: Scoring, performance: Performance, window_ms: int) -> int:
    return min(performance.claimed_ms, window_ms) * rules.floor_rates.at(performance.level) // 1000
