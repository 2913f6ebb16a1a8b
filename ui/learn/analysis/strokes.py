"""Painting by dragging one finger or the mouse. Taps and pinches are left to the board."""

import math
from collections.abc import Callable

from engine.grid import Cell
from ui.controls.touch import TAP_SLOP
from ui.controls.viewport import Point, Viewport
from ui.learn.analysis.editor import Editor

# A quick drag skips cells, so its path is followed in steps of this share of a tile.
_STEP = 0.25
# A drag that only clips the corner of a cell was not meant for it.
_REACH = 0.5


class Strokes:
    def __init__(
        self,
        editor: Editor,
        viewport: Viewport,
        face: Callable[[], str],
        take_over: Callable[[], object],
    ) -> None:
        """`take_over` tells the board's own controls to make nothing of the press."""
        self._editor = editor
        self._viewport = viewport
        self._face = face
        self._take_over = take_over
        self._pointer: int | None = None
        self._last: Point = (0, 0)
        self._is_painting = False

    @property
    def is_down(self) -> bool:
        return self._pointer is not None

    def down(self, pointer: int, point: Point, *, alone: bool) -> None:
        if alone:
            self._editor.end_stroke()
        else:
            self._editor.drop_stroke()
        self._pointer = pointer if alone and self._viewport.cell_at(point) else None
        self._last, self._is_painting = point, False

    def move(self, pointer: int, point: Point) -> None:
        if pointer != self._pointer:
            return
        cells = []
        if not self._is_painting:
            if math.dist(point, self._last) <= TAP_SLOP:
                return
            self._is_painting = True
            self._take_over()
            cells = [first] if (first := self._viewport.cell_at(self._last)) else []
        self._editor.stroke([*cells, *self._cells_on_the_way(point)], self._face())
        self._last = point

    def up(self, pointer: int) -> None:
        if pointer == self._pointer:
            self._pointer = None
            self._editor.end_stroke()

    def _cells_on_the_way(self, end: Point) -> list[Cell]:
        viewport, (x, y) = self._viewport, self._last
        steps = max(1, math.ceil(math.dist(self._last, end) / (_STEP * viewport.tile)))
        cells = []
        for step in range(1, steps + 1):
            point = x + (end[0] - x) * step / steps, y + (end[1] - y) * step / steps
            if cell := viewport.cell_at(point):
                middle = viewport.point_of(cell[0] + 0.5, cell[1] + 0.5)
                if math.dist(point, middle) <= _REACH * viewport.tile:
                    cells.append(cell)
        return cells
