"""The mouse: the engine's classic button rules, plus dragging and the wheel for a zoomed board."""

import math

from engine.grid import Cell
from engine.mouse import Button, Click, Mouse
from ui.controls.intents import primary, secondary
from ui.controls.surface import Act, Surface
from ui.controls.viewport import Point

# Fast players slide while they click, so a drag has to be plainly longer than that, and has to
# leave the tile that it began on.
DRAG_SLOP = 16
_WHEEL_PIXELS_TO_DOUBLE = 320
_PINCH_PIXELS_TO_DOUBLE = 70
_SCROLL_LINGERS_MS = 250


class MouseControls:
    def __init__(self, surface: Surface, act: Act) -> None:
        self._surface = surface
        self._act = act
        self._buttons = Mouse(self._is_covered)
        self._cell: Cell | None = None
        self._drag_from: Point | None = None
        self._dragging = False
        self._left_is_right = False
        self._scrolled_at = -math.inf

    @property
    def held(self) -> bool:
        return self._dragging or self._buttons.left or self._buttons.right or self._buttons.middle

    def press(self, button: Button, point: Point, *, control: bool = False) -> None:
        """With `control`, as on a Mac, the left button is the right one."""
        if self._dragging:
            return
        if not self.held:
            self._left_is_right = control and button != "middle"
        button = self._meaning_of(button)
        viewport = self._surface.viewport
        may_drag = viewport.zoomed and button != "right" and not self.held
        self._drag_from = point if may_drag else None
        self._cell = viewport.cell_at(point)
        self._buttons.right_on_release = self._surface.settings.flag_mode
        self._click(self._buttons.press(button, self._cell))

    def move(self, point: Point) -> None:
        if self._drag_from and (self._dragging or self._is_drag(self._drag_from, point)):
            self._dragging = True
            self._buttons.reset()
            self._surface.viewport.carry(self._drag_from, point)
            self._drag_from = point
            self._surface.view_moved(settled=False)
        self._cell = self._surface.viewport.cell_at(point)

    def release(self, button: Button, point: Point) -> None:
        if self._dragging:
            self.cancel()
            return
        button = self._meaning_of(button)
        if getattr(self._buttons, button):
            self._drag_from = None
            self._cell = self._surface.viewport.cell_at(point)
            self._click(self._buttons.release(button, self._cell))

    def cancel(self) -> None:
        self._buttons.reset()
        self._drag_from = None
        if self._dragging:
            self._dragging = False
            self._settle()

    def wheel(self, point: Point, delta: Point, pinching: bool, time: float) -> None:
        """A wheel or a trackpad's pinch zooms. Scrolling that goes sideways too is a trackpad's."""
        across, down = delta
        if across and not pinching:
            self._scrolled_at = time
        if not pinching and time - self._scrolled_at < _SCROLL_LINGERS_MS:
            self._scrolled_at = time
            self._surface.viewport.carry(delta, (0, 0))
        else:
            # A pinch comes in small steps. A wheel with Ctrl held sends the same event with large
            # ones.
            small = pinching and abs(down) < _PINCH_PIXELS_TO_DOUBLE / 2
            doubling = _PINCH_PIXELS_TO_DOUBLE if small else _WHEEL_PIXELS_TO_DOUBLE
            self._surface.viewport.carry(point, point, 2 ** max(-4, min(4, -down / doubling)))
        self._settle()

    def pressed_cells(self) -> list[Cell]:
        """The covered cells that releasing now would act on."""
        buttons, position = self._buttons, self._surface.position
        single = (buttons.left and not buttons.left_spent) or (
            buttons.right_waiting and buttons.right_on_release
        )
        if self._cell is None or not (single or buttons.chording):
            return []
        if position is None:
            return [self._cell]
        if position.status != "playing":
            return []
        grid = position.grid
        around = buttons.chording or position.is_open(*self._cell)
        area = grid.block(grid.index(*self._cell)) if around else grid.bit(*self._cell)
        return grid.cells(area & ~(position.opened | position.flags))

    def _meaning_of(self, button: Button) -> Button:
        # Browsers differ on which button a Ctrl+click presses, and on which it releases.
        return "right" if self._left_is_right and button == "left" else button

    def _is_drag(self, start: Point, point: Point) -> bool:
        cell_at = self._surface.viewport.cell_at
        same_tile = cell_at(start) is not None and cell_at(start) == cell_at(point)
        return math.dist(start, point) > DRAG_SLOP and not same_tile

    def _is_covered(self, cell: Cell) -> bool:
        return self._surface.position is None or not self._surface.position.is_open(*cell)

    def _click(self, click: Click | None) -> None:
        if click is None or click.cell is None:
            return
        flag_mode = self._surface.settings.flag_mode
        if click.kind == "left":
            self._act(primary(flag_mode), click.cell, "mouse")
        elif click.kind == "double" or (flag_mode and not self._is_covered(click.cell)):
            self._act("chord", click.cell, "mouse")
        else:
            self._act(secondary(flag_mode), click.cell, "mouse")

    def _settle(self) -> None:
        self._surface.viewport.settle()
        self._surface.view_moved(settled=True)
