"""Where the board is on the screen: its fit, turn, zoom and pan.

A point is in CSS pixels from the view's top left. A place is a column and row on screen, which
differs from the engine's cell when the board is turned a quarter clockwise.
"""

import math
from collections.abc import Collection
from typing import NamedTuple

from engine.grid import Cell

Point = tuple[float, float]
# A zoom, and the point of the board that is in the middle of the view.
View = tuple[float, float, float]

MARGIN = 6
ZOOM_STEP = 1.5
_MIN_ZOOM_RANGE = 4
_LARGEST_ZOOMED_TILE = 80
_GAIN_WORTH_TURNING = 1.1
# Fingers may squeeze the board below its fit; it springs back when they lift.
_SMALLEST_SQUEEZE = 0.4
# The Fit button and the scroll bars lie over these strips of a zoomed board.
_COVERED_BELOW, _COVERED_RIGHT = 60, 6


class Room(NamedTuple):
    """The space that a board is shown in."""

    width: float
    height: float
    largest_tile: int
    pixel_ratio: float = 1
    # The height that cards under the view have taken from it.
    docked: float = 0
    # The height to leave under the board where there is any to spare, so that a card need not
    # move it.
    kept_for_cards: float = 0

    @property
    def screen(self) -> tuple[float, ...]:
        """The measures that do not change when a card appears or goes."""
        return self.width, self.height + self.docked, self.largest_tile, self.pixel_ratio


class Viewport:
    def __init__(self) -> None:
        self.width = self.height = 1
        self.turned = False
        # None turns the board wherever that makes it larger.
        self.forced_turn: bool | None = None
        self.tile = self.fitted_tile = 1.0
        self.left = self.top = 0.0
        self.room = Room(1, 1, 1)
        # The fitted tile while no card is docked.
        self._roomy_tile = 1.0

    @property
    def columns(self) -> int:
        return self.height if self.turned else self.width

    @property
    def rows(self) -> int:
        return self.width if self.turned else self.height

    @property
    def zoom(self) -> float:
        return self.tile / self.fitted_tile

    @property
    def zoomed(self) -> bool:
        return self.zoom > 1.001

    @property
    def placement(self) -> tuple[float, float, float]:
        return self.tile, self.left, self.top

    @property
    def _middle(self) -> Point:
        return self.room.width / 2, self.room.height / 2

    @property
    def _clear_size(self) -> Point:
        """The part of the view, from its top left, that nothing lies over."""
        width, height = self.room.width, self.room.height
        return max(width / 2, width - _COVERED_RIGHT), max(height / 2, height - _COVERED_BELOW)

    def lay_out(self, size: tuple[int, int], room: Room) -> None:
        """Fit a board into a room."""
        (self.width, self.height), self.room = size, room

        def fit(columns: int, rows: int, height: float) -> float:
            across, down = (room.width - 2 * MARGIN) / columns, (height - 2 * MARGIN) / rows
            return min(room.largest_tile, across, down)

        def sharp(tile: float) -> float:
            """A whole number of device pixels keeps every tile's edges sharp."""
            return max(1, math.floor(tile * room.pixel_ratio)) / room.pixel_ratio

        # Cards come and go, and must not turn the board.
        full_height = room.height + room.docked
        upright = fit(self.height, self.width, full_height)
        flat = fit(self.width, self.height, full_height)
        gains = full_height > room.width and upright > _GAIN_WORTH_TURNING * flat
        self.turned = gains if self.forced_turn is None else self.forced_turn
        self._roomy_tile = sharp(upright if self.turned else flat)
        self.fitted_tile = sharp(fit(self.columns, self.rows, room.height))
        self.fit()

    def move_into(self, room: Room) -> None:
        """Show the same board in another room. If it is zoomed, a card does not move it."""
        view, place = self.state(), self.placement
        same_screen = room.screen == self.room.screen
        self.lay_out((self.width, self.height), room)
        if view and same_screen:
            self.tile, self.left, self.top = place
            self.settle()
        else:
            self.restore(view)

    def fit(self) -> None:
        room, self.tile = self.room, self.fitted_tile
        spare_height = room.height - self.rows * self.tile
        self.left = (room.width - self.columns * self.tile) / 2
        # The board keeps its place until a card needs the room.
        free_height = room.height + room.docked - room.kept_for_cards
        centred = (free_height - self.rows * self._roomy_tile) / 2
        self.top = max(MARGIN, min(centred, spare_height - MARGIN))

    def carry(self, start: Point, end: Point, factor: float = 1) -> None:
        """Bring the part of the board at `start` to `end`, growing it around there by `factor`."""
        largest = max(_MIN_ZOOM_RANGE * self.fitted_tile, _LARGEST_ZOOMED_TILE)
        tile = max(_SMALLEST_SQUEEZE * self.fitted_tile, min(largest, self.tile * factor))
        self.left = end[0] - (start[0] - self.left) * tile / self.tile
        self.top = end[1] - (start[1] - self.top) * tile / self.tile
        self.tile = tile

    def settle(self) -> None:
        """End a gesture: a board is never left smaller than its fit, or mostly out of sight."""
        if not self.zoomed:
            self.fit()
            return
        self.left = _within_reach(self.left, self.columns * self.tile, self.room.width)
        self.top = _within_reach(self.top, self.rows * self.tile, self.room.height)

    def zoom_by(self, steps: int) -> None:
        self.carry(self._middle, self._middle, ZOOM_STEP**steps)
        self.settle()

    def reveal(self, cell: Cell) -> None:
        """Pan as little as brings a cell and its neighbours into view."""
        if self.zoomed:
            (column, row), (width, height) = self.place_of(cell), self._clear_size
            self.left = _showing(self.left, column, self.tile, width)
            self.top = _showing(self.top, row, self.tile, height)

    def close_in(self, cells: Collection[Cell], readable_tile: float) -> None:
        """Bring all these cells into view, on tiles of at least this size if they fit."""
        columns, rows = zip(*map(self.place_of, cells), strict=True)
        left, top, right, bottom = min(columns), min(rows), max(columns) + 1, max(rows) + 1
        width, height = self._clear_size
        fitting = min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top))
        if (tile := min(max(self.tile, readable_tile), fitting)) <= self.fitted_tile:
            self.fit()
            return
        if tile != self.tile:
            self.tile, (x, y) = tile, self._middle
            self.left = _filling(
                x - (left + right) * tile / 2, self.columns * tile, self.room.width
            )
            self.top = _filling(y - (top + bottom) * tile / 2, self.rows * tile, self.room.height)
        self.left = _spanning(self.left, left * tile, right * tile, width)
        self.top = _spanning(self.top, top * tile, bottom * tile, height)

    def zoom_to(self, zoom: float, cell: Cell) -> None:
        """Zoom around a cell, and keep it in view."""
        point = self.point_of(cell[0] + 0.5, cell[1] + 0.5)
        self.carry(point, point, zoom / self.zoom)
        self.settle()
        self.reveal(cell)

    def state(self) -> View | None:
        """None when fitted. It is the same whether or not a card is docked."""
        if not self.zoomed:
            return None
        zoom = self.tile / self._roomy_tile
        across = (self._middle[0] - self.left) / self.tile
        down = (self._middle[1] - self.top) / self.tile
        return (zoom, down, self.height - across) if self.turned else (zoom, across, down)

    def restore(self, view: View | None) -> None:
        self.fit()
        if view:
            zoom, x, y = view
            self.carry(self.point_of(x, y), self._middle, zoom * self._roomy_tile / self.tile)
            self.settle()

    def spans(self) -> tuple[Point, Point]:
        """Across and then down, where the view begins and ends as shares of the board."""
        return (
            _span(self.left, self.columns * self.tile, self.room.width),
            _span(self.top, self.rows * self.tile, self.room.height),
        )

    def gaps(self) -> tuple[float, float, float]:
        """The empty room above, beside and below a fitted board. A zoomed one leaves none."""
        if self.zoomed:
            return 0, 0, 0
        below = self.room.height - self.top - self.rows * self.tile
        return self.top - MARGIN, self.left - MARGIN, below - MARGIN

    def in_view(self, point: Point) -> bool:
        return 0 <= point[0] < self.room.width and 0 <= point[1] < self.room.height

    def shows(self, cell: Cell) -> bool:
        return self.in_view(self.point_of(cell[0] + 0.5, cell[1] + 0.5))

    def cell_at(self, point: Point) -> Cell | None:
        column = math.floor((point[0] - self.left) / self.tile)
        row = math.floor((point[1] - self.top) / self.tile)
        on_board = 0 <= column < self.columns and 0 <= row < self.rows
        return self.cell_in(column, row) if on_board and self.in_view(point) else None

    def point_of(self, x: float, y: float) -> Point:
        """Where a point of the board is, given in cells from the engine's top left corner."""
        across, down = (self.height - y, x) if self.turned else (x, y)
        return self.left + across * self.tile, self.top + down * self.tile

    def cell_in(self, column: int, row: int) -> Cell:
        return (row, self.height - 1 - column) if self.turned else (column, row)

    def place_of(self, cell: Cell) -> tuple[int, int]:
        x, y = cell
        return (self.height - 1 - y, x) if self.turned else (x, y)


def _within_reach(offset: float, length: float, view: float) -> float:
    """Any edge of the board can be brought to the middle of the view, and no further."""
    slack = max(0, view - length) / 2
    return max(view / 2 - length - slack, min(view / 2 + slack, offset))


def _span(offset: float, length: float, view: float) -> Point:
    return max(0, -offset / length), min(1, (view - offset) / length)


def _filling(offset: float, length: float, view: float) -> float:
    """The nearest offset that leaves as little of the view empty as possible."""
    spare = view - length
    return spare / 2 if spare > 0 else max(spare - MARGIN, min(MARGIN, offset))


def _spanning(offset: float, start: float, end: float, view: float) -> float:
    """The nearest offset that shows this stretch of the board."""
    return max(MARGIN - start, min(view - MARGIN - end, offset))


def _showing(offset: float, index: int, tile: float, view: float) -> float:
    margin = max(0, min(tile, (view - tile) / 2))
    return max(margin - index * tile, min(view - margin - (index + 1) * tile, offset))
