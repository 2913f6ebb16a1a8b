"""Decides which cells of a board to draw now, and which rows to leave for later frames.

A browser needs about a second to restyle and paint 10,000 cells, and takes no input meanwhile. So a
large change only marks the rows as due. A due row is drawn from the newest position when its turn
comes, and no older one can overwrite it.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from itertools import chain, islice

from engine.cell_numbers import differing
from engine.grid import Cell, Mask
from engine.position import Position
from ui.controls.viewport import Viewport

# Any change to a board up to Expert's size is drawn at once, and so is a small change to any board.
_MOST_CELLS_OF_A_SMALL_BOARD = 480
_MOST_CELLS_AT_ONCE = 240
# Beyond this size, even to build or restyle the whole grid takes too long.
_LARGE_BOARD_CELLS = 1200
_CELLS_IN_A_FRAME = 200
# Checking this many cells costs about as much as drawing one.
_CHECKS_FOR_A_CELL = 8

_MOST_CELLS_IN_A_RIPPLE = 400
_FACE_OF_SYMBOL = {"F": "flag", "?": "question", "@": "exploded"}


class Painter:
    """It writes only what differs. A subclass does the writing, in the methods at the end."""

    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self.cursor: Cell = (0, 0)
        # What the board should show.
        self._position: Position | None = None
        self._decorations: dict[str, dict[Cell, str]] = {}
        # What the page holds. A cell that is plainly covered has no entry among the faces.
        self._built_rows: set[int] = set()
        self._hidden_rows: set[int] = set()
        self._drawn_faces: dict[Cell, str] = {}
        self._drawn_decorations: dict[str, dict[Cell, str]] = {}
        # The rows that are waiting to be drawn. The last in the list is drawn first.
        self._due_rows: list[int] = []
        self._origin: Cell = (0, 0)
        self._adopted = self._concealed = False

    @property
    def is_large(self) -> bool:
        return self._viewport.width * self._viewport.height > _LARGE_BOARD_CELLS

    def forget_position(self) -> None:
        self._position, self._decorations = None, {}
        self.cursor = self._viewport.width // 2, self._viewport.height // 2

    def adopt(self, symbols: str) -> None:
        """Take over a whole grid that shows these symbols of `Position.view`, in reading order."""
        width = self._viewport.width
        self._adopted, self._built_rows = True, set(range(self._viewport.rows))
        self._drawn_faces = {
            (index % width, index // width): _FACE_OF_SYMBOL.get(symbol, symbol)
            for index, symbol in enumerate(symbols)
            if symbol != "."
        }

    def rebuild(self) -> None:
        """Empty the grid and fill it again. An empty row looks covered."""
        self._built_rows, self._hidden_rows = set(), set()
        self._drawn_faces, self._drawn_decorations = {}, {}
        self._empty_grid()
        if self.is_large:
            self._defer(self.cursor)
        else:
            self._set_due([])
            for row in range(self._viewport.rows):
                self._draw_row(row)

    def replace(self, position: Position | None) -> None:
        """As `paint`, but nothing of another game is left on show for even a frame."""
        old, adopted, self._adopted = self._position, self._adopted, False
        if not (position and (adopted or (old and _leads_to(old, position)))):
            self._position = position
            drawn = [self._drawn_faces, *self._drawn_decorations.values()]
            if not self._fits_at_once(sum(map(len, drawn))):
                self.rebuild()
                return
            self._draw_faces([*self._drawn_faces])
        self.paint(position)

    def cover(self, position: Position | None) -> None:
        """As `replace`, for when the styles of all the cells are about to change too."""
        if self.is_large:
            self._position = position
            self.rebuild()
        else:
            self.replace(position)

    def paint(self, position: Position | None) -> None:
        """Show a whole position, or with None a covered board."""
        self._position, shown = position, _shown_in(position)
        if self._fits_at_once(shown.bit_count() + len(self._drawn_faces)):
            cells = position.grid.cells(shown) if position else ()
            self._draw_faces({*self._drawn_faces, *cells})
        else:
            self._defer(self.cursor)

    def paint_change(
        self, position: Position, changed: Mask, origin: Cell | None, *, ripple: bool
    ) -> None:
        """Show a position that differs only in the cells of `changed`, outwards from `origin`."""
        self._position, count = position, changed.bit_count()
        if self._fits_at_once(count):
            ripples = ripple and 3 < count <= _MOST_CELLS_IN_A_RIPPLE
            self._draw_faces(position.grid.cells(changed), origin if ripples else None)
        else:
            self._defer(origin or self.cursor)

    def decorate(self, attribute: str, values: Mapping[Cell, str]) -> None:
        """Give exactly these cells an attribute, such as a hint's `data-mark`."""
        self._decorations[attribute] = dict(values)
        drawn = self._drawn_decorations.get(attribute, {})
        # Among thousands of cells, the search for changes can stop as soon as there are too many.
        changed = (cell for cell in chain(values, drawn) if drawn.get(cell) != values.get(cell))
        self._decorate_soon(attribute, set(islice(changed, 2 * _MOST_CELLS_OF_A_SMALL_BOARD + 1)))

    def mark(self, attribute: str, cells: Collection[Cell], marked: bool) -> None:
        """Give an attribute to some cells, or take it away, and leave the others as they are."""
        values = self._decorations.setdefault(attribute, {})
        for cell in cells:
            if marked:
                values[cell] = ""
            else:
                values.pop(cell, None)
        self._decorate_soon(attribute, cells)

    def conceal(self, concealed: bool) -> None:
        """Hide a large board's rows under a dialog, whose opening restyles all that is on show."""
        was_concealed, self._concealed = self._concealed, concealed
        if concealed:
            self._set_due(self._due_rows)
        if concealed and self.is_large:
            # The focus can return only to a cell that is on show.
            for row in self._built_rows - self._hidden_rows - {self._row_of(self.cursor)}:
                self._hidden_rows.add(row)
                self._hide_row(row, True)
        elif was_concealed and not concealed and (self._hidden_rows or self._due_rows):
            self._defer(self.cursor)

    def draw_frame(self) -> None:
        """Draw as many of the due rows as one frame has time for."""
        work = 0
        while self._due_rows and work < _CELLS_IN_A_FRAME:
            work += self._viewport.columns // _CHECKS_FOR_A_CELL
            work += self._draw_row(self._due_rows.pop())
        if not self._due_rows:
            self._set_due([])

    def draw_row_of(self, cell: Cell) -> None:
        """Make sure that a cell is on the page, so that it can be pressed or focused."""
        row = self._row_of(cell)
        if row in self._hidden_rows or row not in self._built_rows:
            self._draw_row(row)

    def _fits_at_once(self, cells: int) -> bool:
        size = self._viewport.width * self._viewport.height
        return cells <= _MOST_CELLS_AT_ONCE or size <= _MOST_CELLS_OF_A_SMALL_BOARD

    def _row_of(self, cell: Cell) -> int:
        return self._viewport.place_of(cell)[1]

    def _defer(self, origin: Cell) -> None:
        """Draw the origin's row now, then the rows in view outwards from it, and then the rest."""
        viewport, first = self._viewport, self._row_of(origin)

        def turn(row: int) -> tuple[bool, int]:
            top = viewport.top + row * viewport.tile
            return not -viewport.tile < top < viewport.room.height, abs(row - first)

        self._origin = origin
        self._draw_row(first)
        self._set_due(sorted(range(viewport.rows), key=turn, reverse=True))

    def _set_due(self, rows: list[int]) -> None:
        self._due_rows = rows
        self._ask_for_frames(bool(rows) and not (self._concealed and self.is_large))

    def _draw_row(self, row: int) -> int:
        """Returns how many cells the browser has to draw for it."""
        cells = [self._viewport.cell_in(column, row) for column in range(self._viewport.columns)]
        if row in self._built_rows:
            drawn = self._draw_faces(cells)
        else:
            faces = {cell: self._face(cell) for cell in cells}
            self._built_rows.add(row)
            self._drawn_faces |= {cell: face for cell, face in faces.items() if face != "covered"}
            self._build_row(row, faces)
            drawn = len(cells)
        for attribute in self._decorations:
            drawn = max(drawn, self._draw_decoration(attribute, cells))
        if row in self._hidden_rows:
            self._hidden_rows.remove(row)
            self._hide_row(row, False)
            drawn = max(drawn, len(cells) // 2)
        return drawn

    def _face(self, cell: Cell) -> str:
        return self._position.face(*cell) if self._position else "covered"

    def _draw_faces(self, cells: Iterable[Cell], ripple_from: Cell | None = None) -> int:
        written = 0
        for cell in cells:
            face = self._face(cell)
            if self._drawn_faces.get(cell, "covered") == face or not self._is_built(cell):
                continue
            if face == "covered":
                del self._drawn_faces[cell]
            else:
                self._drawn_faces[cell] = face
            wave = round(math.dist(cell, ripple_from)) if ripple_from else None
            self._write_face(cell, face, wave)
            written += 1
        return written

    def _decorate_soon(self, attribute: str, cells: Collection[Cell]) -> None:
        if self._fits_at_once(len(cells)):
            self._draw_decoration(attribute, cells)
        else:
            # If a move's rows are still waiting, draw these in the same order.
            self._defer(self._origin if self._due_rows else self.cursor)

    def _draw_decoration(self, attribute: str, cells: Iterable[Cell]) -> int:
        wanted = self._decorations[attribute]
        drawn = self._drawn_decorations.setdefault(attribute, {})
        written = 0
        for cell in cells if wanted or drawn else ():
            value = wanted.get(cell)
            if drawn.get(cell) == value or not self._is_built(cell):
                continue
            if value is None:
                del drawn[cell]
            else:
                drawn[cell] = value
            self._write_decoration(cell, attribute, value)
            written += 1
        return written

    def _is_built(self, cell: Cell) -> bool:
        return self._row_of(cell) in self._built_rows

    def _empty_grid(self) -> None:
        """Leave the grid with its rows, and none of their cells."""
        raise NotImplementedError

    def _build_row(self, row: int, faces: Mapping[Cell, str]) -> None:
        raise NotImplementedError

    def _hide_row(self, row: int, hidden: bool) -> None:
        raise NotImplementedError

    def _write_face(self, cell: Cell, face: str, wave: int | None) -> None:
        """`wave` is the cell's distance from the start of a ripple, if it is in one."""
        raise NotImplementedError

    def _write_decoration(self, cell: Cell, attribute: str, value: str | None) -> None:
        raise NotImplementedError

    def _ask_for_frames(self, wanted: bool) -> None:
        """While they are wanted, `draw_frame` must be called repeatedly, before frames."""
        raise NotImplementedError


def _shown_in(position: Position | None) -> Mask:
    """The cells that are not plainly covered."""
    if position is None:
        return 0
    return position.opened | position.flags | position.questions | position.shown_mines


def _leads_to(earlier: Position, later: Position) -> bool:
    """Whether `later` can be a continuation of `earlier`, as when another tab has played on."""
    alike = (earlier.size, earlier.mines) == (later.size, later.mines)
    at_odds = earlier.opened & (later.covered | differing(earlier.numbers, later.numbers))
    return alike and earlier.status == "playing" and not at_odds
