"""What a run's outcomes say, with 95% intervals."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

from engine import LEVELS
from server.commands.bot.processes import Outcome, RunPlan

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def paired_interval(only_first: int, only_second: int, games: int) -> tuple[float, float]:
    """For the difference of two win rates, from the boards that only one of the bots won.

    It is Agresti and Min's: half a game is added to each of the four outcomes, so that it holds
    for few games too.
    """
    total, lead = games + 2, only_first - only_second
    margin = _Z * math.sqrt(only_first + only_second + 1 - lead**2 / total)
    return max(-1.0, (lead - margin) / total), min(1.0, (lead + margin) / total)


def report(
    plan: RunPlan, seeds: range, outcomes: list[list[Outcome]], seconds: float, jobs: int
) -> str:
    spec = LEVELS[plan.level]
    by_bot = list(zip(*outcomes, strict=True))
    sections = [
        f"{plan.level.capitalize()} ({spec.width}x{spec.height}, {spec.mines} mines), "
        f"first cell {plan.first_cell}, seeds {seeds[0]} to {seeds[-1]}",
        *map(_about_one, plan.bots, by_bot),
    ]
    if len(by_bot) == 2:
        sections.append(_comparison(plan.bots, *by_bot))
    sections.append(f"Took {seconds:.1f} s, {jobs} {'game' if jobs == 1 else 'games'} at a time")
    return "\n\n".join(sections)


def _about_one(name: str, outcomes: Sequence[Outcome]) -> str:
    games, wins = len(outcomes), sum(outcome.won for outcome in outcomes)
    low, high = wilson_interval(wins, games)
    return (
        f"{name}\n"
        f"  Win rate    {wins / games:.2%} (95% interval {low:.2%} to {high:.2%}), "
        f"{wins} of {games} games\n"
        f"  Guesses     {fmean(outcome.guesses for outcome in outcomes):.2f} a game\n"
        f"  Time        {1000 * _mean_seconds(outcomes):.2f} ms a game, inside the bot"
    )


def _comparison(names: list[str], first: Sequence[Outcome], second: Sequence[Outcome]) -> str:
    leads = [one.won - other.won for one, other in zip(first, second, strict=True)]
    only_first, only_second = leads.count(1), leads.count(-1)
    low, high = paired_interval(only_first, only_second, len(leads))
    return (
        f"{names[0]} against {names[1]}, on the same boards\n"
        f"  Difference  {100 * fmean(leads):+.2f} points "
        f"(95% interval {100 * low:+.2f} to {100 * high:+.2f})\n"
        f"  Won alone   {only_first} against {only_second}\n"
        f"  Time ratio  {_time_ratio(first, second)}"
    )


def _time_ratio(first: Sequence[Outcome], second: Sequence[Outcome]) -> str:
    # The first cell can win a game, and then no bot is asked.
    other = _mean_seconds(second)
    return f"{_mean_seconds(first) / other:.2f}" if other else "unknown"


def _mean_seconds(outcomes: Sequence[Outcome]) -> float:
    return fmean(outcome.seconds for outcome in outcomes)
