"""A workout as the player meets it: its buttons, its keys, and what its board shows."""

from collections.abc import Callable
from functools import partial

from engine.grid import Cell
from ui.controls.intents import InputDevice, Intent
from ui.kit.widgets import Action
from ui.learn.coach.heat_map import HeatMap, heat_map_of
from ui.learn.train import wording
from ui.learn.train.trainer import Start, Trainer
from ui.learn.train.workout import Workout


class Drill:
    """`close` leaves training, and `begin` puts another workout in this one's place."""

    def __init__(
        self,
        workout: Workout,
        trainer: Trainer,
        close: Callable[[], object],
        begin: Callable[[Start], object],
    ) -> None:
        self.workout = workout
        self._trainer = trainer
        self._close = close
        self._begin = begin
        self._went_on_by_key = False

    @property
    def may_repeat_input(self) -> bool:
        """Whether a new exercise may meet the second half of a double tap or a double Enter."""
        return self._went_on_by_key or (self.workout.is_timed and bool(self.workout.done))

    def start(self) -> None:
        # The search of old games would take time from a timed run.
        self._trainer.miner.held = self.workout.is_timed
        self.workout.start()

    def stop(self) -> None:
        self.workout.stop()
        if self.workout.is_timed:
            self._trainer.miner.held = False

    def act(self, intent: Intent, cell: Cell, device: InputDevice) -> None:
        """After an answer, the key that opens a cell goes on instead."""
        if self.workout.phase == "answered" and device == "keyboard" and intent == "open":
            self._go_on(by_key=True)
        else:
            self.workout.act(intent, cell)

    def buttons(self) -> tuple[Action | None, Action]:
        """The lesser and the main one. They keep their places, so a double tap acts only once."""
        workout = self.workout
        if workout.phase == "over":
            label, start = self._trainer.sequel(workout)
            close = Action("action.close", self._close, once=True)
            if start is None:
                return None, close
            return close, Action(label, partial(self._begin, start), once=True)
        more, is_asking = workout.more, workout.phase == "asking"
        return (
            Action(more or "bar.hint", workout.tell_more, enabled=bool(more), once=True),
            Action(wording.onward(workout), self._go_on, enabled=not is_asking, once=True),
        )

    def heat_map(self) -> HeatMap | None:
        exercise, page = self.workout.exercise, self.workout.page
        if not (exercise and page and page.has_heat_map):
            return None
        heat_map = heat_map_of(exercise.game.position)
        # A drill has no legend to give the chance that the far cells share.
        return heat_map and heat_map._replace(beside_numbers=heat_map.of_every_cell())

    def cells_in_question(self) -> list[Cell]:
        """What to keep in view on a page that marks nothing."""
        if self.workout.exercise is None:
            return []
        position = self.workout.exercise.game.position
        unknown = position.covered & ~position.flags
        return position.grid.cells(unknown & position.grid.dilate(position.opened) or unknown)

    def _go_on(self, *, by_key: bool = False) -> None:
        self._went_on_by_key = by_key
        if self.workout.phase == "answered" and wording.ends_at_once(self.workout):
            self._close()
        else:
            self.workout.go_on()
