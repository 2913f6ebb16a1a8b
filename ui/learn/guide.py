"""How to Play: a few steps on a real board, where only the move being taught does anything."""

from typing import NamedTuple

from engine import Board, Game, Move
from engine.grid import Cell, Mask
from engine.position import Position
from ui.controls.intents import InputDevice, Intent, move_kind, starts_game
from ui.kit.translation import Message

_ROWS = (
    ".......",
    ".....*.",
    "......*",
    "..*....",
    "**.....",
)


class Step(NamedTuple):
    """The move to make, and the numbers that justify it. The last step has no fixed move."""

    name: str
    kind: str | None = None
    cell: Cell | None = None
    clues: tuple[Cell, ...] = ()


STEPS = (
    Step("start", "open", (1, 1)),
    Step("flag", "flag", (2, 3), clues=((1, 2),)),
    Step("open", "open", (3, 3), clues=((2, 2),)),
    Step("chord", "chord", (3, 3)),
    Step("finish"),
)


class Guide:
    def __init__(self) -> None:
        self._game = Game(Board.from_rows(_ROWS))
        self.steps_done = 0
        # Why the last input did nothing, if it did nothing.
        self.correction: str | None = None

    @property
    def position(self) -> Position:
        return self._game.position

    @property
    def step(self) -> Step:
        return STEPS[self.steps_done]

    @property
    def finished(self) -> bool:
        return self._game.status == "won"

    def act(self, intent: Intent, cell: Cell) -> Mask:
        """Make the move if this step allows it, and return the cells that it changed."""
        if self.finished:
            return 0
        first = not self._game.opened and starts_game(intent)
        kind = "open" if first else move_kind(intent, self.position, cell, question_marks=False)
        trial = self._game.copy()
        changed = trial.apply(Move(0, kind, *cell))
        if self.step.cell is None:
            self.correction = "mine" if trial.status == "lost" else None
        elif cell != self.step.cell:
            self.correction = "cell"
        else:
            self.correction = None if kind == self.step.kind else "gesture"
        if self.correction:
            return 0
        self._game = trial
        self.steps_done = min(self.steps_done + 1, len(STEPS) - 1)
        return changed

    def instruction(self, flag_mode: bool, device: InputDevice) -> Message:
        """What to do next, in the words that fit the mode and the device: touch or mouse."""
        name = "done" if self.finished else self.step.name
        return Message(f"guide.step.{name}", gestures(flag_mode, device))


def gestures(flag_mode: bool, device: InputDevice) -> dict[str, Message]:
    short, long = Message(f"guide.{device}.primary"), Message(f"guide.{device}.secondary")
    return {
        "tap": short,
        "flag": short if flag_mode else long,
        "open": long if flag_mode else short,
    }
