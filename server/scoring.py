"""What a finished game is worth. Pure: every number comes in as an argument."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from math import isqrt
from typing import Literal, NamedTuple

Level = Literal["beginner", "intermediate", "expert"]
Reason = Literal["late", "clock", "low_3bv", "held"]

DAY_MS = 86_400_000


class PerLevel(NamedTuple):
    beginner: int
    intermediate: int
    expert: int

    def at(self, level: Level) -> int:
        return self[self._fields.index(level)]


@dataclass(frozen=True)
class Scoring:
    """The numbers of the scoring rules. Each is also a server setting."""

    floor_rates: PerLevel = field(
        default=PerLevel(20, 12, 12),
        metadata={"help": "3BV a second above which a win is refused", "least": 1},
    )
    least_3bv: PerLevel = field(
        default=PerLevel(5, 30, 100), metadata={"help": "3BV below which a win is untimed"}
    )
    hold_under_ms: PerLevel = field(
        default=PerLevel(500, 5_000, 25_000),
        metadata={"help": "times below this wait for a moderator"},
    )
    allowance_ms: int = field(
        default=500, metadata={"help": "network delay that is not added to a time"}
    )
    late_after_ms: int = field(
        default=20_000, metadata={"help": "unexplained delay after which a win is untimed"}
    )
    clock_slack_ms: int = field(
        default=2_000, metadata={"help": "how far a log may run ahead of the server's clock"}
    )
    result_days: int = field(
        default=30, metadata={"help": "days after the open that a result is accepted", "least": 1}
    )
    loss_xp_percent: int = field(default=50, metadata={"help": "share of its XP that a loss earns"})
    daily_xp_cap: int = field(default=5_000, metadata={"help": "most XP from one day's games"})
    level_step_xp: int = field(
        default=100, metadata={"help": "level N lasts N times this much XP", "least": 1}
    )


class Play(NamedTuple):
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


def too_fast(rules: Scoring, play: Play, window_ms: int) -> bool:
    return play.won and play.bbbv - 1 > _most_solvable(rules, play, window_ms)


def timing(rules: Scoring, play: Play, window_ms: int) -> Timing:
    if not play.won:
        return Timing(None, None)
    if window_ms - play.claimed_ms > rules.late_after_ms:
        return Timing(None, "late")
    if play.claimed_ms - window_ms > rules.clock_slack_ms:
        return Timing(None, "clock")
    if play.bbbv < rules.least_3bv.at(play.level):
        return Timing(None, "low_3bv")
    time_ms = max(play.claimed_ms, window_ms - rules.allowance_ms)
    return Timing(time_ms, "held" if time_ms < rules.hold_under_ms.at(play.level) else None)


def xp_worth(rules: Scoring, play: Play, window_ms: int) -> int:
    """A game's XP before the daily cap."""
    if play.won:
        return play.solved
    # A loss is never refused for its speed, but earns nothing for work faster than the floor.
    return min(play.solved, _most_solvable(rules, play, window_ms)) * rules.loss_xp_percent // 100


def within_daily_cap(rules: Scoring, xp: int, earned_that_day: int) -> int:
    return max(0, min(xp, rules.daily_xp_cap - earned_that_day))


def level_for(rules: Scoring, xp: int) -> int:
    """The highest level that begins at or below `xp`."""
    return (1 + isqrt(1 + 8 * (xp // rules.level_step_xp))) // 2


def level_start(rules: Scoring, level: int) -> int:
    return rules.level_step_xp * level * (level - 1) // 2


def streak(days_played: Iterable[date], today: date) -> int:
    """Days played in a row. The run is not broken until a whole day has been missed."""
    days = set(days_played)
    # The last day can lie ahead of today for a player who has moved west.
    last = max(days, default=date.min)
    if (today - last).days > 1:
        return 0
    length = 1
    while last - timedelta(length) in days:
        length += 1
    return length


def _most_solvable(rules: Scoring, play: Play, window_ms: int) -> int:
    return min(play.claimed_ms, window_ms) * rules.floor_rates.at(play.level) // 1000
