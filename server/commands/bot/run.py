"""Sharing a run's games among workers."""

import argparse
import asyncio
import signal
import sys
import time
from collections.abc import Callable
from contextlib import AsyncExitStack

from tqdm import tqdm

from engine import LEVELS
from engine.bots.playing import SEEDS, usual_first_cell
from server.commands.bot.processes import BotRunError, Outcome, RunPlan, running_worker
from server.commands.bot.report import report
from server.errors import SetupError


def run_bots(options: argparse.Namespace) -> str:
    """Play the games that the options ask for, and return the report."""
    seeds = range(options.first_seed, options.first_seed + options.games)
    if seeds[-1] not in SEEDS:
        raise SetupError("the last seed must be below 2**256")
    plan = _plan(options)
    jobs = min(options.jobs, options.games)
    started = time.perf_counter()
    with tqdm(total=options.games, unit="game", leave=False, disable=None, smoothing=0) as bar:
        try:
            outcomes = asyncio.run(_play_all(plan, seeds, jobs, bar.update))
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None
    return report(plan, seeds, outcomes, time.perf_counter() - started, jobs)


def _plan(options: argparse.Namespace) -> RunPlan:
    spec = LEVELS[options.level]
    x, y = options.first_cell or usual_first_cell(spec)
    if x >= spec.width or y >= spec.height:
        size = f"{spec.width} columns and {spec.height} rows, counted from 0"
        raise SetupError(f"--first-cell {x},{y} is off the board: {options.level} has {size}")
    folder = options.save_lost
    if folder:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"cannot make the folder {folder}: {error.strerror}") from error
    bots = [options.bot] if options.against is None else [options.bot, options.against]
    return RunPlan(bots, options.level, (x, y), folder and str(folder.resolve()), options.timeout)


async def _play_all(
    plan: RunPlan, seeds: range, jobs: int, on_game: Callable[[], object]
) -> list[list[Outcome]]:
    """For each seed, each bot's score."""
    waiting = iter(seeds)
    outcomes: dict[int, list[Outcome]] = {}
    failures: dict[int, BotRunError] = {}

    async def work() -> None:
        seed = seeds.start
        try:
            async with AsyncExitStack() as stack:
                workers = [
                    await stack.enter_async_context(running_worker(plan, bot)) for bot in plan.bots
                ]
                for seed in waiting:
                    if failures:
                        break
                    outcomes[seed] = [await worker.play(seed) for worker in workers]
                    on_game()
        except BotRunError as failure:
            failures[seed] = failure

    if sys.platform != "win32" and (this := asyncio.current_task()):
        # Being told to stop must end the workers, as Ctrl+C does.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, this.cancel)
    async with asyncio.TaskGroup() as group:
        for _ in range(jobs):
            group.create_task(work())
    if failures:
        # The games under way were finished, so this is the same seed for any number of workers.
        raise failures[min(failures)]
    return [outcomes[seed] for seed in seeds]
