"""Where the board is on the screen: its fit, turn, zoom and pan.

A point is in CSS pixels from the view's top left. A place is a column and row on screen, which
differs from the engine's cell when the board is turned a quarter clockwise.
"""

import math

from engine.grid import Cell

Point = tuple[float, float]

MARGIN = 6
ZOOM_STEP = 1.5
_MIN_ZOOM_RANGE = 4
_LARGEST_ZOOMED_TILE = 80
_GAIN_WORTH_TURNING = 1.1
# Fingers may squeeze the board below its fit; it springs back when they lift.
_SMALLEST_SQUEEZE = 0.4


class Viewport:
    def __init__(self) -> None:
        self.width = self.height = 1
        self.turned = False
        self.tile = self.fitted_tile = 1.0
        self.left = self.top = 0.0
        self._view: Point = (1, 1)
        self._docked = 0.0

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

    def lay_out(
        self, size: tuple[int, int], view: Point, docked: float, largest: int, pixel_ratio: float
    ) -> None:
        """Fit a board into a view. `docked` is the height that cards under the view have taken."""
        self.width, self.height = size
        self._view, self._docked = view, docked
        view_width, view_height = view

        def fit(columns: int, rows: int, height: float) -> float:
            return min(largest, (view_width - 2 * MARGIN) / columns, (height - 2 * MARGIN) / rows)

        # Cards come and go, and must not turn the board.
        full_height = view_height + docked
        upright = fit(self.height, self.width, full_height)
        flat = fit(self.width, self.height, full_height)
        self.turned = full_height > view_width and upright > _GAIN_WORTH_TURNING * flat
        # A whole number of device pixels keeps every tile's edges sharp.
        tile = fit(self.columns, self.rows, view_height)
        self.fitted_tile = max(1, math.floor(tile * pixel_ratio)) / pixel_ratio
        self.fit()

    def fit(self) -> None:
        view_width, view_height = self._view
        self.tile = self.fitted_tile
        spare_height = view_height - self.rows * self.tile
        self.left = (view_width - self.columns * self.tile) / 2
        # The board keeps its place until a card needs the room.
        self.top = min((spare_height + self._docked) / 2, spare_height - MARGIN)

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
        self.left = _within_reach(self.left, self.columns * self.tile, self._view[0])
        self.top = _within_reach(self.top, self.rows * self.tile, self._view[1])

    def zoom_by(self, steps: int) -> None:
        middle = self._view[0] / 2, self._view[1] / 2
        self.carry(middle, middle, ZOOM_STEP**steps)
        self.settle()

    def reveal(self, cell: Cell) -> None:
        """Pan as little as brings a cell and its neighbours into view."""
        if self.zoomed:
            column, row = self.place_of(cell)
            self.left = _showing(self.left, column, self.tile, self._view[0])
            self.top = _showing(self.top, row, self.tile, self._view[1])

    def close_in(self, cell: Cell, smallest_tile: float) -> bool:
        """If tiles are smaller than this, zoom in on a cell. Says whether it did."""
        if self.tile >= smallest_tile:
            return False
        middle = self._view[0] / 2, self._view[1] / 2
        self.carry(self.point_of(cell[0] + 0.5, cell[1] + 0.5), middle, smallest_tile / self.tile)
        self.left = _filling(self.left, self.columns * self.tile, self._view[0])
        self.top = _filling(self.top, self.rows * self.tile, self._view[1])
        return True

    def state(self) -> tuple[float, float, float] | None:
        """The zoom and the board's point in the middle of the view, or None when fitted."""
        if not self.zoomed:
            return None
        across = (self._view[0] / 2 - self.left) / self.tile
        down = (self._view[1] / 2 - self.top) / self.tile
        return (self.zoom, down, self.height - across) if self.turned else (self.zoom, across, down)

    def restore(self, state: tuple[float, float, float] | None) -> None:
        self.fit()
        if state:
            zoom, x, y = state
            self.carry(self.point_of(x, y), (self._view[0] / 2, self._view[1] / 2), zoom)
            self.settle()

    def cell_at(self, point: Point) -> Cell | None:
        x, y = point
        column = math.floor((x - self.left) / self.tile)
        row = math.floor((y - self.top) / self.tile)
        in_view = 0 <= x < self._view[0] and 0 <= y < self._view[1]
        on_board = 0 <= column < self.columns and 0 <= row < self.rows
        return self.cell_in(column, row) if in_view and on_board else None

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


def _filling(offset: float, length: float, view: float) -> float:
    """No more of the view is left empty than has to be."""
    spare = view - length
    return spare / 2 if spare > 0 else max(spare - MARGIN, min(MARGIN, offset))


def _showing(offset: float, index: int, tile: float, view: float) -> float:
    margin = max(0, min(tile, (view - tile) / 2))
    return max(margin - index * tile, min(view - margin - (index + 1) * tile, offset))
