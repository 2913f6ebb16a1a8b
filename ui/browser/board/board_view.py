"""The cells of a board as an ARIA grid."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from engine.grid import Cell
from ui.browser.platform.dom import Listeners, document, js_object
from ui.browser.platform.locale import Locale
from ui.controls.painter import Painter
from ui.controls.viewport import Viewport

# As in board.css and effects.css.
CELL_PIXELS = 40
_LAST_WAVE = 12

_FACES = ("covered", "flag", "question", "mine", "exploded", "wrong-flag")


def cell_of(element: Any) -> Cell | None:
    x, y = element.getAttribute("data-x"), element.getAttribute("data-y")
    return (int(x), int(y)) if x else None


class BoardView(Painter):
    def __init__(
        self, element: Any, viewport: Viewport, locale: Locale, listeners: Listeners
    ) -> None:
        super().__init__(viewport)
        self.element = element
        self._locale = locale
        self._frames = listeners.frames(self.draw_frame, spaced=True)
        listeners.until_closed(self._stop_drawing)
        self._closed = False
        self._shape: tuple[int, int, bool] | None = None
        # For each row, the live list of its cells.
        self._nodes: list[Any] = []
        self._labels: dict[str, str] = {}
        self._label_form = ""
        self._rippled: set[Cell] = set()
        self._pressed: set[Cell] = set()
        # True while the focus is being moved from here, rather than by the player.
        self.focusing = False

    def arrange(self, *, force: bool = False) -> None:
        """Build the grid anew if the board's size or turn has changed, or with `force`."""
        viewport, element = self._viewport, self.element
        shape = viewport.width, viewport.height, viewport.turned
        if shape == self._shape and not force:
            return
        if self._shape is None or shape[:2] != self._shape[:2]:
            self.forget_position()
        self._shape = shape
        t = self._locale.t
        self._labels = {face: t(f"cell.{face}") for face in _FACES}
        self._labels |= {str(count): t("cell.number", count=count) for count in range(1, 9)}
        self._labels["0"] = t("cell.empty")
        self._label_form = t("cell.label", face="{face}", row="{row}", column="{column}")

        # The boot script has drawn the live board already, unless it guessed the wrong size.
        drawn = element.getAttribute("data-shape") == json.dumps(shape, separators=(",", ":"))
        symbols = element.getAttribute("data-faces") or ""
        element.removeAttribute("data-shape")
        element.removeAttribute("data-faces")
        element.classList.toggle("large", self.is_large)
        element.style.width = f"{viewport.columns * CELL_PIXELS}px"
        if drawn:
            self._nodes = [row.children for row in element.children]
            self.adopt(symbols)
            self._show_cursor(True)
        else:
            self.rebuild()

    def rebuild(self) -> None:
        had_focus = self.element.contains(document.activeElement)
        super().rebuild()
        self._show_cursor(True)
        if had_focus:
            self.focus_cursor()

    def place(self) -> None:
        viewport, pixel_ratio = self._viewport, self._viewport.room.pixel_ratio
        left = round(viewport.left * pixel_ratio) / pixel_ratio
        top = round(viewport.top * pixel_ratio) / pixel_ratio
        scale = viewport.tile / CELL_PIXELS
        self.element.style.transform = f"translate({left}px, {top}px) scale({scale})"

    def press(self, cells: Iterable[Cell]) -> None:
        pressed = set(cells)
        for cell in pressed ^ self._pressed:
            self.draw_row_of(cell)
            self._node(cell).classList.toggle("pressed", cell in pressed)
        self._pressed = pressed

    def move_cursor(self, cell: Cell) -> None:
        if cell != self.cursor:
            self._show_cursor(False)
            self.cursor = cell
            self.draw_row_of(cell)
            self._show_cursor(True)

    def focus_cursor(self) -> None:
        self.focusing = True
        self._node(self.cursor).focus(js_object(preventScroll=True))
        self.focusing = False

    def _show_cursor(self, shown: bool) -> None:
        """The cursor's cell is the grid's one stop for the Tab key."""
        node = self._node(self.cursor)
        node.tabIndex = 0 if shown else -1
        node.toggleAttribute("data-cursor", shown)

    def _empty_grid(self) -> None:
        self._rippled, self._pressed = set(), set()
        self.element.innerHTML = '<div role="row"></div>' * self._viewport.rows
        self._nodes = [row.children for row in self.element.children]

    def _build_row(self, row: int, faces: Mapping[Cell, str]) -> None:
        self.element.children.item(row).innerHTML = "".join(
            f'<div role="gridcell" tabindex="-1" data-x="{x}" data-y="{y}" '
            f'data-state="{face}" aria-label="{self._label(face, column, row)}"></div>'
            for column, ((x, y), face) in enumerate(faces.items())
        )

    def _hide_row(self, row: int, hidden: bool) -> None:
        self.element.children.item(row).style.contentVisibility = "hidden" if hidden else ""

    def _write_face(self, cell: Cell, face: str, wave: int | None) -> None:
        node = self._node(cell)
        node.setAttribute("data-state", face)
        node.setAttribute("aria-label", self._label(face, *self._viewport.place_of(cell)))
        if wave is not None:
            node.setAttribute("data-wave", min(_LAST_WAVE, wave))
            self._rippled.add(cell)
        elif cell in self._rippled:
            node.removeAttribute("data-wave")
            self._rippled.remove(cell)

    def _write_decoration(self, cell: Cell, attribute: str, value: str | None) -> None:
        if value is None:
            self._node(cell).removeAttribute(attribute)
        else:
            self._node(cell).setAttribute(attribute, value)

    def _ask_for_frames(self, wanted: bool) -> None:
        self._frames.switch(wanted and not self._closed)
        if wanted:
            self.element.setAttribute("aria-busy", "true")
        else:
            self.element.removeAttribute("aria-busy")

    def _stop_drawing(self) -> None:
        self._closed = True

    def _label(self, face: str, column: int, row: int) -> str:
        """The label gives the row and column on screen, since the arrow keys follow those."""
        return self._label_form.format(face=self._labels[face], row=row + 1, column=column + 1)

    def _node(self, cell: Cell) -> Any:
        column, row = self._viewport.place_of(cell)
        return self._nodes[row].item(column)
