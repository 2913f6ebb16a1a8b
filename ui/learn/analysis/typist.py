"""Typing a position along its rows, as they are on the screen."""

from engine.grid import Cell
from ui.controls.viewport import Viewport
from ui.learn.analysis.draft import COVERED, FLAG, NUMBERS
from ui.learn.analysis.editor import Editor

_FACE_OF_KEY = {"h": COVERED, ".": COVERED, "f": FLAG} | {digit: digit for digit in NUMBERS}


class Typist:
    def __init__(self, editor: Editor, viewport: Viewport) -> None:
        self._editor = editor
        self._viewport = viewport
        # The cell that was just typed, and where that left the cursor.
        self._typed: tuple[Cell, Cell] | None = None

    def press(self, key: str, cursor: Cell) -> Cell | None:
        """Where the cursor goes, or None if the key is not for typing. It is in lower case."""
        typed = self._typed[0] if self._typed and self._typed[1] == cursor else None
        self._typed = None
        if key in _FACE_OF_KEY:
            self._editor.paint(cursor, _FACE_OF_KEY[key])
            self._typed = cursor, self._along(cursor, 1)
            return self._typed[1]
        if key in ("backspace", "delete"):
            cell = cursor if key == "delete" else typed or self._along(cursor, -1)
            self._editor.paint(cell, COVERED)
            return cell
        if key == "enter" and typed:
            # A full row has wrapped already.
            return self._along(typed, self._viewport.columns - self._viewport.place_of(typed)[0])
        return None

    def _along(self, cell: Cell, steps: int) -> Cell:
        viewport = self._viewport
        column, row = viewport.place_of(cell)
        last = viewport.columns * viewport.rows - 1
        place = max(0, min(last, row * viewport.columns + column + steps))
        return viewport.cell_in(place % viewport.columns, place // viewport.columns)
