"""The script that a bot runs in. It reads a plan and then seeds, and answers in lines of JSON.

It imports the library as `minesweeper` and nothing of the server, so a bot is free to have modules
of its own named `engine` or `server`.
"""

import json
import os
import queue
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    import engine as minesweeper
else:
    import minesweeper

bots, formats = minesweeper.bots, minesweeper.formats

_BUILT_IN = {"best": bots.best, "safest": bots.safest}


class WorkError(Exception):
    """The message is one line for the user."""


class CommandPipes:
    """The pipes to the command. A bot's own input is empty, and what it prints goes to stderr."""

    def __init__(self) -> None:
        self._out = os.fdopen(os.dup(1), "w")
        self._requests: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.last_sent = time.perf_counter()
        threading.Thread(target=self._listen, args=[os.fdopen(os.dup(0))], daemon=True).start()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def send(self, **message: object) -> None:
        print(json.dumps(message), file=self._out, flush=True)
        self.last_sent = time.perf_counter()

    def receive(self) -> Any:
        return json.loads(self._requests.get())

    def _listen(self, requests: TextIO) -> None:
        for request in requests:
            self._requests.put(request)
        # The command has been killed, so nobody else will stop the bot or what it started.
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)


class TimedBot:
    """A bot with a stopwatch. Between its answers it tells the command that it has not hung."""

    def __init__(self, name: str, pipes: CommandPipes, heartbeat_seconds: float) -> None:
        self.name = name
        self.seconds = 0.0
        self._bot = load(name)
        self._pipes = pipes
        self._heartbeat_seconds = heartbeat_seconds

    def __call__(self, view: list[str], mines: int) -> Any:
        if time.perf_counter() - self._pipes.last_sent > self._heartbeat_seconds:
            self._pipes.send()
        started = time.perf_counter()
        answer: Any = self._bot(view, mines)
        if isinstance(answer, Iterator):
            # A generator does its thinking as it is read.
            answer = list(islice(answer, bots.playing.MAX_ANSWER + 1))
        self.seconds += time.perf_counter() - started
        return answer


def load(name: str) -> bots.Bot:
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    source, _, function = name.rpartition(":")
    if not source or not function:
        raise WorkError(f"a bot is {', '.join(_BUILT_IN)} or MODULE:FUNCTION, not {name!r}")
    is_file = source.endswith(".py") or Path(source).name != source
    path = Path(source.removesuffix(".py") + ".py")
    if is_file and not path.is_file():
        raise WorkError(f"cannot load {name}: there is no file {path}")
    try:
        found: Any = _import_file(path.resolve()) if is_file else import_module(source)
    except BaseException as error:
        raise WorkError(
            f"cannot load {name}: {bots.playing.describe(error)}{_place(error)}"
        ) from error
    file = getattr(found, "__file__", None) or source
    for attribute in function.split("."):
        found = getattr(found, attribute, None)
    if not callable(found):
        raise WorkError(f"cannot load {name}: {file} has no function {function!r}")
    bot: bots.Bot = found
    return bot


def _import_file(path: Path) -> ModuleType:
    """The file itself, even if a module of its name is loaded. It can import those beside it."""
    sys.path.insert(0, str(path.parent))
    is_free = path.stem.isidentifier() and path.stem not in sys.modules
    spec = spec_from_file_location(path.stem if is_free else "__bot__", path)
    assert spec and spec.loader
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def play(bot: TimedBot, seed: int, plan: dict[str, Any]) -> tuple[bool, int, float]:
    # A bot that uses `random` then plays a board the same way in whichever process.
    random.seed(seed)
    bot.seconds = 0.0
    try:
        result = bots.play(bot, seed, minesweeper.LEVELS[plan["level"]], plan["first_cell"])
    except bots.BotError as error:
        place = _place(error.__cause__) if error.__cause__ else ""
        raise WorkError(f"on seed {seed}, {bot.name} {error.problem}{place}") from error
    except BaseException as error:
        # Such as SystemExit, which the library lets through.
        problem = f"raised {bots.playing.describe(error)}{_place(error)}"
        raise WorkError(f"on seed {seed}, {bot.name} {problem}") from error
    if plan["lost_folder"] and not result.won:
        path = Path(plan["lost_folder"], f"{plan['level']}-{seed}-{plan['file_label']}.evf")
        try:
            replay = formats.write_evf(result.board, result.moves, player=bot.name, aided=True)
            path.write_bytes(replay)
        except OSError as error:
            raise WorkError(f"cannot write {path}: {error.strerror}") from error
    return result.won, result.guesses, bot.seconds


def _place(error: BaseException) -> str:
    """The last line of the bot's own code that ran, in place of a traceback."""
    not_the_bots = (
        "<",
        __file__,
        f"{Path(minesweeper.__file__).parent}{os.sep}",
        f"{Path(os.__file__).parent}{os.sep}",
    )
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(not_the_bots):
            return f" ({Path(frame.filename).name}, line {frame.lineno})"
    return ""


def main() -> None:
    pipes = CommandPipes()
    plan = pipes.receive()
    sys.path.insert(0, str(Path.cwd()))
    random.seed(0)
    try:
        bot = TimedBot(plan["bot"], pipes, plan["heartbeat_seconds"])
        pipes.send(answer=None)
        while True:
            pipes.send(answer=play(bot, pipes.receive(), plan))
    except WorkError as error:
        pipes.send(failure=str(error))
        # The command ends this process. An exit here could be noticed before the message is.
        threading.Event().wait()


if __name__ == "__main__":
    main()
