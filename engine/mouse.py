"""The classic two-button mouse, for live play and recorded games alike."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from .grid import Cell

Button = Literal["left", "right", "middle"]


class Click(NamedTuple):
    """A finished click. `cell` is None outside the board, where it counts but does nothing."""

    kind: Literal["left", "right", "double"]
    cell: Cell | None


class Mouse:
    """Turns presses and releases into clicks.

    Left acts on release. With both buttons down the first release is a `double` (a chord), and
    neither button then acts alone. Right acts on press over a covered cell. Elsewhere it may be the
    start of a chord, so it waits, and is a wasted click if no chord comes. With `right_on_release`
    it always waits, and acts where it comes up.
    """

    def __init__(self, is_covered: Callable[[Cell], bool]) -> None:
        self._is_covered = is_covered
        self.right_on_release = False
        self.reset()

    def reset(self) -> None:
        """Forget the held buttons, so that their releases do nothing."""
        self.left = self.right = self.middle = False
        self.left_spent = False
        self.right_waiting = False
        self._right_cell: Cell | None = None

    @property
    def chording(self) -> bool:
        return self.middle or (self.left and self.right)

    def press(self, button: Button, cell: Cell | None) -> Click | None:
        if button == "left":
            self.left = True
        elif button == "middle":
            self.middle = True
        elif not self.right:
            self.right = True
            if not self.left:
                if not self.right_on_release and cell is not None and self._is_covered(cell):
                    return Click("right", cell)
                self.right_waiting, self._right_cell = True, cell
        return None

    def release(self, button: Button, cell: Cell | None) -> Click | None:
        if button == "middle":
            self.middle = False
            return Click("double", cell)
        if button == "left":
            return self._release_left(cell) if self.left else None
        return self._release_right(cell) if self.right else None

    def _release_left(self, cell: Cell | None) -> Click | None:
        spent = self.left_spent
        self.left = self.left_spent = False
        if self.right:
            return self._chord(cell)
        return None if spent else Click("left", cell)

    def _release_right(self, cell: Cell | None) -> Click | None:
        self.right = False
        if self.left:
            self.left_spent = True
            return self._chord(cell)
        if self.right_waiting:
            self.right_waiting = False
            return Click("right", cell if self.right_on_release else self._right_cell)
        return None

    def _chord(self, cell: Cell | None) -> Click | None:
        self.right_waiting = False
        return None if cell is None else Click("double", cell)
