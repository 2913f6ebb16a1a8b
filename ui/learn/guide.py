"""How to Play: a short lesson on a real board, where only the move being taught does anything."""

from typing import NamedTuple

from engine import Board, Game, Move
from engine.grid import Cell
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


class Lesson:
    def __init__(self) -> None:
        self.game = Game(Board.from_rows(_ROWS))
        self.position = 0
        # Why the last input did nothing, if it did nothing.
        self.correction: str | None = None

    @property
    def step(self) -> Step:
        return STEPS[self.position]

    @property
    def finished(self) -> bool:
        return self.game.status == "won"

    def act(self, intent: Intent, cell: Cell) -> int:
        """Make the move if the lesson allows it, and return the mask of changed cells."""
        if self.finished:
            return 0
        first = not self.game.opened and starts_game(intent)
        kind = "open" if first else move_kind(intent, self.game, cell, question_marks=False)
        trial = self.game.copy()
        changed = trial.apply(Move(0, kind, *cell))
        if self.step.cell is None:
            self.correction = "mine" if trial.status == "lost" else None
        elif cell != self.step.cell:
            self.correction = "cell"
        else:
            self.correction = None if kind == self.step.kind else "gesture"
        if self.correction:
            return 0
        self.game = trial
        self.position = min(self.position + 1, len(STEPS) - 1)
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
