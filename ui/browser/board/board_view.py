"""The cells of a board as an ARIA grid. It writes only what differs."""

import json
import math
from collections.abc import Iterable, Mapping
from typing import Any

from engine import Game
from engine.grid import Cell
from ui.browser.platform.dom import document, js_object
from ui.browser.platform.locale import Locale
from ui.controls.viewport import Viewport

# As in board.css and effects.css.
CELL_PIXELS = 40
_LAST_WAVE = 12

_MOST_CELLS_IN_A_RIPPLE = 400
_LARGE_BOARD_CELLS = 1200
_TINY_TILE = 26
_FACES = ("covered", "flag", "question", "mine", "exploded", "wrong-flag")


def cell_of(element: Any) -> Cell | None:
    x, y = element.getAttribute("data-x"), element.getAttribute("data-y")
    return (int(x), int(y)) if x else None


class BoardView:
    def __init__(self, element: Any, viewport: Viewport, locale: Locale) -> None:
        self.element = element
        self._viewport = viewport
        self._locale = locale
        self._shape: tuple[int, int, bool] | None = None
        self._nodes: Any = None
        self._labels: dict[str, str] = {}
        self._label_form = ""
        # Every cell that is not plainly covered.
        self._faces: dict[Cell, str] = {}
        self._rippled: set[Cell] = set()
        self._pressed: set[Cell] = set()
        self._decorations: dict[str, dict[Cell, str]] = {}
        self.cursor: Cell = (0, 0)
        # True while the focus is being moved from here, rather than by the player.
        self.focusing = False

    def arrange(self, *, force: bool = False) -> None:
        """Build the grid anew if the board's size or turn has changed, or with `force`."""
        viewport = self._viewport
        shape = viewport.width, viewport.height, viewport.turned
        if shape == self._shape and not force:
            return
        if self._shape is None or shape[:2] != self._shape[:2]:
            self._faces, self._decorations = {}, {}
            self.cursor = viewport.width // 2, viewport.height // 2
        self._shape = shape
        self._rippled, self._pressed = set(), set()
        t = self._locale.t
        self._labels = {face: t(f"cell.{face}") for face in _FACES}
        self._labels |= {str(count): t("cell.number", count=count) for count in range(1, 9)}
        self._labels["0"] = t("cell.empty")
        self._label_form = t("cell.label", face="{face}", row="{row}", column="{column}")

        had_focus = self.element.contains(document.activeElement)
        # The boot script has drawn the live board already, unless it guessed the wrong size.
        drawn = self.element.getAttribute("data-shape") == json.dumps(shape, separators=(",", ":"))
        self.element.removeAttribute("data-shape")
        if not drawn:
            self.element.innerHTML = "".join(self._row_html(row) for row in range(viewport.rows))
        self.element.classList.toggle("large", shape[0] * shape[1] > _LARGE_BOARD_CELLS)
        self.element.style.width = f"{viewport.columns * CELL_PIXELS}px"
        self._nodes = self.element.querySelectorAll("[role=gridcell]")
        self._node(self.cursor).tabIndex = 0
        decorations, self._decorations = self._decorations, {}
        for attribute, values in decorations.items():
            self.decorate(attribute, values)
        if had_focus:
            self.focus_cursor()

    def place(self) -> None:
        viewport, pixel_ratio = self._viewport, self._viewport.room.pixel_ratio
        left = round(viewport.left * pixel_ratio) / pixel_ratio
        top = round(viewport.top * pixel_ratio) / pixel_ratio
        scale = viewport.tile / CELL_PIXELS
        self.element.classList.toggle("tiny", viewport.tile < _TINY_TILE)
        self.element.style.transform = f"translate({left}px, {top}px) scale({scale})"

    def paint(self, game: Game | None) -> None:
        """Show a whole position, or with None a covered board."""
        faces = dict.fromkeys(self._faces, "covered")
        if game:
            shown = game.opened | game.flags | game.questions
            shown |= game.board.mine_mask if game.status == "lost" else 0
            faces |= {cell: game.face(*cell) for cell in game.grid.cells(shown)}
        self._write(faces, None)

    def paint_change(self, game: Game, changed: int, ripple_from: Cell | None) -> None:
        faces = {cell: game.face(*cell) for cell in game.grid.cells(changed)}
        self._write(faces, ripple_from if 3 < len(faces) <= _MOST_CELLS_IN_A_RIPPLE else None)

    def press(self, cells: Iterable[Cell]) -> None:
        pressed = set(cells)
        for cell in pressed ^ self._pressed:
            self._node(cell).classList.toggle("pressed", cell in pressed)
        self._pressed = pressed

    def decorate(self, attribute: str, values: Mapping[Cell, str]) -> None:
        """Give exactly these cells an attribute, such as a hint's `data-mark`."""
        before = self._decorations.get(attribute, {})
        for cell in before.keys() - values.keys():
            self._node(cell).removeAttribute(attribute)
        for cell, value in values.items():
            if before.get(cell) != value:
                self._node(cell).setAttribute(attribute, value)
        self._decorations[attribute] = dict(values)

    def mark(self, attribute: str, cells: Iterable[Cell], marked: bool) -> None:
        """Give an attribute to some cells, or take it away, and leave the others as they are."""
        values = self._decorations.setdefault(attribute, {})
        for cell in cells:
            if marked and cell not in values:
                values[cell] = ""
                self._node(cell).setAttribute(attribute, "")
            elif cell in values and not marked:
                del values[cell]
                self._node(cell).removeAttribute(attribute)

    def move_cursor(self, cell: Cell) -> None:
        """The cursor's cell is the grid's one stop for the Tab key."""
        if cell != self.cursor:
            self._node(self.cursor).tabIndex = -1
            self._node(cell).tabIndex = 0
            self.cursor = cell

    def focus_cursor(self) -> None:
        self.focusing = True
        self._node(self.cursor).focus(js_object(preventScroll=True))
        self.focusing = False

    def _write(self, faces: dict[Cell, str], ripple_from: Cell | None) -> None:
        for cell, face in faces.items():
            if self._faces.get(cell, "covered") == face:
                continue
            node = self._node(cell)
            node.setAttribute("data-state", face)
            node.setAttribute("aria-label", self._label(face, *self._viewport.place_of(cell)))
            if face == "covered":
                del self._faces[cell]
            else:
                self._faces[cell] = face
            if ripple_from:
                distance = math.dist(cell, ripple_from)
                node.setAttribute("data-wave", min(_LAST_WAVE, round(distance)))
                self._rippled.add(cell)
            elif cell in self._rippled:
                node.removeAttribute("data-wave")
                self._rippled.remove(cell)

    def _label(self, face: str, column: int, row: int) -> str:
        """The place is the one on the screen, as the arrow keys go by that."""
        return self._label_form.format(face=self._labels[face], row=row + 1, column=column + 1)

    def _node(self, cell: Cell) -> Any:
        column, row = self._viewport.place_of(cell)
        return self._nodes.item(row * self._viewport.columns + column)

    def _row_html(self, row: int) -> str:
        cells = []
        for column in range(self._viewport.columns):
            x, y = self._viewport.cell_in(column, row)
            face = self._faces.get((x, y), "covered")
            cells.append(
                f'<div role="gridcell" tabindex="-1" data-x="{x}" data-y="{y}" '
                f'data-state="{face}" aria-label="{self._label(face, column, row)}"></div>'
            )
        return f'<div role="row">{"".join(cells)}</div>'
