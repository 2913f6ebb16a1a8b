"""Running a worker, and noticing when its bot hangs or takes it down."""

import asyncio
import json
import os
import re
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

_SCRIPT = Path(__file__).with_name("worker.py")
# A worker reports this often while its bot keeps answering.
_HEARTBEAT_SECONDS = 0.25
_GRACE_SECONDS = 1
# Importing a bot can take much longer than a move.
_LOADING_SECONDS = 20


class BotRunError(Exception):
    """A bot could not be loaded, or could not finish a game. The message is one line."""


class RunPlan(NamedTuple):
    """What all the games of a run have in common."""

    bots: list[str]
    level: str
    first_cell: tuple[int, int]
    lost_folder: str | None
    timeout: float

    def file_label(self, bot: str) -> str:
        """What stands for a bot in the names of its lost games."""
        first, label = (re.sub(r"\W+", "-", name).strip("-") for name in (self.bots[0], bot))
        # `bot.py` and `../bot.py` must not write over each other's games.
        return f"{label}-2" if label.lower() == first.lower() and bot != self.bots[0] else label


class Outcome(NamedTuple):
    """One bot's game. `seconds` is the time spent inside the bot."""

    won: bool
    guesses: int
    seconds: float


class Worker:
    """One bot's process. Two bots never share one, as their modules may have the same names."""

    def __init__(self, process: Process, plan: RunPlan, bot: str) -> None:
        assert process.stdin and process.stdout
        self._process = process
        self._requests, self._replies = process.stdin, process.stdout
        self._plan = plan
        self._bot = bot

    async def load(self) -> None:
        plan, bot = self._plan, self._bot
        own = {
            "bot": bot,
            "file_label": plan.file_label(bot),
            "heartbeat_seconds": _HEARTBEAT_SECONDS,
        }
        self._send(plan._asdict() | own)
        await self._answer(f"while loading, {bot}", plan.timeout + _LOADING_SECONDS)

    async def play(self, seed: int) -> Outcome:
        self._send(seed)
        return Outcome(*await self._answer(f"on seed {seed}, {self._bot}", self._plan.timeout))

    def _send(self, request: object) -> None:
        self._requests.write(json.dumps(request).encode() + b"\n")

    async def _answer(self, subject: str, timeout: float) -> Any:
        while line := await self._next_line(timeout):
            reply = json.loads(line)
            if "failure" in reply:
                raise BotRunError(reply["failure"])
            if "answer" in reply:
                return reply["answer"]
        if self._process.returncode is None:
            problem = f"gave no answer in {timeout:g} s and seems to hang; --timeout allows longer"
        elif self._process.returncode < 0:
            problem = f"crashed its process: {signal.strsignal(-self._process.returncode)}"
        else:
            problem = f"exited its process, with status {self._process.returncode}"
        raise BotRunError(f"{subject} {problem}")

    async def _next_line(self, timeout: float) -> bytes | None:
        """None if the worker ends or stays silent."""
        # Short waits are added up, so that time suspended by Ctrl+Z is not held against the bot.
        waited = 0.0
        while waited < timeout + _GRACE_SECONDS and self._process.returncode is None:
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    if line := await self._replies.readline():
                        return line
                    await self._process.wait()
            waited += _HEARTBEAT_SECONDS
        return None


@asynccontextmanager
async def running_worker(plan: RunPlan, bot: str) -> AsyncIterator[Worker]:
    """A worker with its bot loaded. It is killed at the end, with all that the bot started."""
    process = await asyncio.create_subprocess_exec(
        # Unbuffered, so that nothing a bot prints is lost, and without this folder on the path.
        *(sys.executable, "-u", "-P", _SCRIPT),
        stdin=PIPE,
        stdout=PIPE,
        # A set of strings then has the same order in every worker.
        env={"PYTHONHASHSEED": "0", **os.environ},
        # Ctrl+C then reaches the command alone, and the worker's group can be killed as one.
        start_new_session=True,
    )
    try:
        worker = Worker(process, plan, bot)
        await worker.load()
        yield worker
    finally:
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
