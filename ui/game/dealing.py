"""From the first tap to a board: at once if it can be, else after the server or the solver."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, Protocol

from engine import Board, SpecError, generate
from engine.generation import deal
from engine.grid import Cell
from ui.controls.intents import InputDevice, Intent
from ui.game.boards.setup import Setup
from ui.game.play import Origin, Play, Ticket
from ui.kit.device import TimeSource
from ui.kit.tasks import in_slices, spawn


class Opened(NamedTuple):
    seed: bytes
    rules: int
    ticket: Ticket


class Dealt(NamedTuple):
    board: Board
    origin: Origin
    ticket: Ticket | None = None


class Referee(Protocol):
    """The server's part in a ranked game."""

    def ranks(self, setup: Setup) -> bool:
        """Whether a game of this kind, started now, should be ranked."""

    async def open(self, setup: Setup, cell: Cell) -> Opened | None:
        """The board's seed. It gives up quickly, with None, if the game has to be unranked."""


class Dealing:
    def __init__(
        self,
        play: Play,
        cell: Cell,
        time: TimeSource,
        referee: Referee | None,
        progressed: Callable[[], None],
    ) -> None:
        self._play = play
        self._time = time
        self._referee = referee if referee and referee.ranks(play.setup) else None
        self._progressed = progressed
        self._task: asyncio.Task[None] | None = None
        self.cell = cell
        # From 0 to 1, once the solver has been at work for long enough to show it.
        self.progress: float | None = None
        self.waiting_inputs: list[tuple[Intent, Cell, InputDevice]] = []

    def run(
        self,
        local_seed: bytes,
        dealt: Callable[[Dealt], None],
        refused: Callable[[SpecError], None],
    ) -> None:
        setup, origin = self._play.setup, self._play.origin
        if setup.board:
            dealt(Dealt(setup.board, origin))
            return
        seed = setup.seed or local_seed
        if self._referee is None and not setup.spec.no_guess:
            board = generate(setup.spec, seed, *self.cell, origin.rules)
            dealt(Dealt(board, Origin(seed, origin.rules)))
            return

        async def wait_for_board() -> None:
            try:
                result = await self._slow_board(seed)
            except SpecError as error:
                refused(error)
            else:
                dealt(result)

        self._task = spawn(wait_for_board())
        self._progressed()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def _slow_board(self, seed: bytes) -> Dealt:
        play, rules, ticket = self._play, self._play.origin.rules, None
        if self._referee and (opened := await self._referee.open(play.setup, self.cell)):
            seed, rules, ticket = opened
        steps = deal(play.setup.spec, seed, *self.cell, rules)
        board = await in_slices(steps, self._time, self._report)
        return Dealt(board, Origin(seed, rules), ticket)

    def _report(self, progress: float) -> None:
        self.progress = progress
        self._progressed()
