"""Exercises, made in slices and before they are needed."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import cast

from engine.random_stream import SEED_BYTES
from engine.training.exercise import Exercise, exercise_before
from engine.training.fresh_exercises import ExerciseSetting, fresh_exercise
from ui.game.log import Log
from ui.kit.device import Platform
from ui.kit.tasks import in_slices, spawn
from ui.learn.train.modes import OWN_GAME
from ui.learn.train.plans import Order
from ui.storage.database import StorageError

# A bare pattern has few pictures, so this many tries are made at one that has not been seen.
_TRIES_AT_A_NEW_PICTURE = 8


class Supply:
    def __init__(self, platform: Platform, log_of: Callable[[str], Awaitable[Log | None]]) -> None:
        self._platform = platform
        self._log_of = log_of
        self._making: dict[Order, asyncio.Task[Exercise | None]] = {}
        self._seen: list[list[str]] = []

    def prepare(self, orders: Iterable[Order]) -> None:
        """Begin these, and give up any others."""
        wanted = list(orders)
        for order in self._making.keys() - wanted:
            self._making.pop(order).cancel()
        for order in wanted:
            if order not in self._making:
                self._making[order] = spawn(self._make(order))

    async def take(self, order: Order) -> Exercise | None:
        """None if a real game's log has gone, or its position is too tangled."""
        self.prepare([order])
        exercise = await self._making.pop(order)
        if exercise:
            self.note_seen(exercise)
        return exercise

    def note_seen(self, exercise: Exercise) -> None:
        self._seen.append(exercise.game.view())

    async def _make(self, order: Order) -> Exercise | None:
        # The exercise on show is drawn first.
        await asyncio.sleep(0.001)
        if order.setting == OWN_GAME:
            return await self._from_a_game(order)
        for _ in range(_TRIES_AT_A_NEW_PICTURE):
            seed, setting = (
                self._platform.random_bytes(SEED_BYTES),
                cast(ExerciseSetting, order.setting),
            )
            making = fresh_exercise(order.topic, setting, seed, order.facing)
            exercise = await in_slices(making, self._platform)
            if exercise.game.view() not in self._seen:
                break
        return exercise

    async def _from_a_game(self, order: Order) -> Exercise | None:
        try:
            log = await self._log_of(order.game)
        except StorageError:
            return None
        if log is None or not 0 <= order.move < len(log.moves):
            return None
        game = log.game_before(order.move)
        return await in_slices(exercise_before(game, log.moves[order.move]), self._platform)
