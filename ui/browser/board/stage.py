"""A board that can be zoomed, panned and played: the live game's, a drill's, a replay's."""

from collections.abc import Collection
from typing import Any

import js

from engine.grid import Cell, Mask
from engine.position import Position
from ui.browser.board.board_view import BoardView
from ui.browser.board.inputs import Inputs
from ui.browser.platform.dom import Listeners, by_id, root
from ui.browser.platform.locale import Locale
from ui.controls.intents import InputDevice, Intent
from ui.controls.surface import reveal
from ui.controls.viewport import Room, View, Viewport
from ui.kit.markup import Node, h
from ui.kit.signal import Signal
from ui.kit.translation import Message
from ui.learn.advice.advice import Advice
from ui.settings import Settings

# On smaller tiles the marks of a proof cannot be told apart.
_READABLE_TILE = 24
_OVERLAYS = (
    '<i class="area" hidden></i><i class="rings"></i>'
    '<i class="extent across"></i><i class="extent down"></i>'
)
# These marks lie around their cell, where they can be thick and still hide no figure.
_RINGS = ("played", "safest", "guess")


def stage_markup(stage_id: str, label: str) -> Node:
    return h("div.stage", h("div.board", role="grid", aria_label=label), id=stage_id)


def is_turned_in_play(size: tuple[int, int], settings: Settings) -> bool:
    """Whether the play screen shows a board of this size on its side."""
    field, viewport = by_id("field"), Viewport()
    viewport.lay_out(size, Room(by_id("stage").clientWidth, field.clientHeight, settings.tile_size))
    return viewport.turned


class Stage:
    def __init__(
        self,
        element: Any,
        settings: Settings,
        locale: Locale,
        listeners: Listeners,
        field: Any = None,
    ) -> None:
        """`field` holds the stage and any cards that take height from it."""
        self.element = element
        self.settings = settings
        self.viewport = Viewport()
        self.view = BoardView(element.querySelector(".board"), self.viewport, locale, listeners)
        self.position: Position | None = None
        self.covered = False
        self._borrowed_tile: float | None = None
        self._own_zoom = 1.0
        self.acted: Signal[[Intent, Cell, InputDevice]] = Signal()
        self.uncover_asked: Signal[[]] = Signal()
        self.next_game_asked: Signal[[]] = Signal()
        self.announced: Signal[[Message]] = Signal()
        # A gesture, a key or a button has changed the view.
        self.view_settled: Signal[[]] = Signal()
        # The board has come to rest in a new place, whatever moved it.
        self.placed: Signal[[]] = Signal()
        # The board has moved, and may still be moving.
        self.shifted: Signal[[]] = Signal()
        self._field = field or element
        self._laid_out = self._moving = False
        self._status = ""
        element.insertAdjacentHTML("beforeend", _OVERLAYS)
        self._extents = tuple(element.querySelectorAll(".extent"))
        self._area_frame = element.querySelector(".area")
        self._area: list[Cell] = []
        self._ring_layer = element.querySelector(".rings")
        self._rings: list[tuple[Cell, str]] = []
        self.inputs = Inputs(self, listeners)
        listeners.on_resize(element, self.refit)
        listeners.until_closed(locale.changed.connect(self._relabel))
        listeners.until_closed(settings.changed.connect(self._setting_changed))

    @property
    def cursor(self) -> Cell:
        return self.view.cursor

    @property
    def zoom_is_borrowed(self) -> bool:
        """Whether `close_in` has changed the zoom, and the player has not zoomed since."""
        return self._borrowed_tile == self.viewport.tile

    def show(
        self, size: tuple[int, int], position: Position | None, view: View | None = None
    ) -> None:
        """Lay out another board. It has no position until it is dealt."""
        self.position = position
        self.inputs.board_replaced()
        self._laid_out, self._borrowed_tile = True, None
        self.viewport.lay_out(size, self._room())
        self.viewport.restore(view)
        self.view.arrange()
        self._place(settled=True)
        self.view.replace(None if self.covered else position)
        self._status = ""
        self._take(position)

    def repaint(self, position: Position | None) -> None:
        self._take(position)
        self.view.paint(None if self.covered else position)

    def show_change(self, position: Position, changed: Mask, origin: Cell | None = None) -> None:
        """Draw a position that differs from the one on show only in the cells of `changed`."""
        ripple = changed.bit_count() > 1 and not root.hasAttribute("data-still")
        self.view.paint_change(position, changed, origin, ripple=ripple)
        self._take(position)

    def cover(self, covered: bool) -> None:
        if covered != self.covered:
            self.covered = covered
            self.inputs.board_changed()
            # Cover the cells first, so that the class change has few to restyle on a large board.
            self.view.cover(None if covered else self.position)
            self.element.classList.toggle("covered", covered)

    def conceal(self, concealed: bool) -> None:
        """A dialog is opening over the stage, or the last one has closed."""
        self.view.conceal(concealed)
        self.element.classList.toggle("concealed", concealed and self.view.is_large)

    def refit(self, *, unawares: bool = False) -> None:
        """Fit the board to a new size of stage. `unawares` means the player did not cause it."""
        viewport = self.viewport
        if not self._laid_out or (room := self._room()) == viewport.room:
            return
        before, borrowed = viewport.placement, self.zoom_is_borrowed
        viewport.move_into(room)
        self._borrowed_tile = viewport.tile if borrowed else None
        if viewport.placement != before:
            self.inputs.board_changed(unawares=unawares)
        self.view.arrange()
        self._place(settled=True)

    def zoom_by(self, steps: int) -> None:
        self.viewport.zoom_by(steps)
        self.view_moved(settled=True)

    def fit(self) -> None:
        self.viewport.fit()
        self._borrowed_tile = None
        self.view_moved(settled=True)

    def reveal(self, cell: Cell) -> None:
        reveal(self, cell)

    def point_out(self, advice: Advice | None) -> None:
        """Draw the marks of some advice, in place of any others."""
        self.view.decorate("data-mark", advice.marks if advice else {})
        self.view.decorate("data-tag", advice.tags if advice else {})
        self._area = (
            [cell for cell, mark in advice.marks.items() if mark == "area"] if advice else []
        )
        self._area_frame.hidden = not self._area
        self._place_area()
        marks = advice.marks.items() if advice else ()
        # Of two marks on one cell, the last gets the ring.
        self._rings = [(cell, r) for r in _RINGS for cell, mark in marks if mark.endswith(r)]
        self._ring_layer.innerHTML = "".join(f'<i data-key="{r}"></i>' for _, r in self._rings)
        self._place_rings()

    def bring_into_view(self, advice: Advice, tile: float = _READABLE_TILE) -> None:
        if advice.marks:
            self.close_in(advice.marks, tile)
        if advice.cell:
            self.view.move_cursor(advice.cell)
            if self.element.matches(":focus-within"):
                self.view.focus_cursor()

    def close_in(self, cells: Collection[Cell], tile: float = _READABLE_TILE) -> None:
        """Bring all these cells into view, on tiles of at least this size if they fit."""
        self.refit()
        viewport = self.viewport
        before, borrowed = viewport.placement, self.zoom_is_borrowed
        if not borrowed:
            self._own_zoom = viewport.zoom
        viewport.close_in(cells, tile)
        if borrowed or viewport.tile != before[0]:
            self._borrowed_tile = viewport.tile
        if viewport.placement != before:
            self.inputs.board_changed()
            self.view_moved(settled=True)

    def return_zoom(self) -> None:
        """Go back to the zoom that the player had before `close_in`."""
        if self.zoom_is_borrowed:
            self._borrowed_tile = None
            self.viewport.zoom_to(self._own_zoom, self.cursor)
            self.view_moved(settled=True)

    def act(self, intent: Intent, cell: Cell, device: InputDevice) -> None:
        self.acted.emit(intent, cell, device)

    def ask_to_uncover(self) -> None:
        self.uncover_asked.emit()

    def ask_for_next_game(self) -> None:
        self.next_game_asked.emit()

    def announce(self, message: Message) -> None:
        self.announced.emit(message)

    def hovered(self) -> Cell | None:
        point = self.inputs.mouse_point()
        return self.viewport.cell_at(point) if point else None

    def focus(self, cell: Cell) -> None:
        self.view.move_cursor(cell)
        self.view.focus_cursor()

    def view_moved(self, *, settled: bool) -> None:
        if self._moving == settled:
            self._moving = not settled
            self.element.classList.toggle("moving", self._moving)
        self._place(settled=settled)
        if settled:
            self.view_settled.emit()

    def _place(self, *, settled: bool) -> None:
        self.view.place()
        self._place_area()
        self._place_rings()
        zoomed = self.viewport.zoomed
        self.element.classList.toggle("zoomed", zoomed)
        if zoomed:
            for bar, (start, end) in zip(self._extents, self.viewport.spans(), strict=True):
                bar.style.cssText = f"--from: {start:.1%}; --to: {end:.1%}"
        self.shifted.emit()
        if settled:
            self.placed.emit()

    def _place_area(self) -> None:
        if self._area:
            (left, top), (right, bottom) = min(self._area), max(self._area)
            corners = (
                self.viewport.point_of(left, top),
                self.viewport.point_of(right + 1, bottom + 1),
            )
            (x, far_x), (y, far_y) = map(sorted, zip(*corners, strict=True))
            size = f"width: {far_x - x}px; height: {far_y - y}px"
            self._area_frame.style.cssText = f"left: {x}px; top: {y}px; {size}"

    def _place_rings(self) -> None:
        for number, ((x, y), _) in enumerate(self._rings):
            left, top = self.viewport.point_of(x + 0.5, y + 0.5)
            place = f"left: {left}px; top: {top}px; --side: {self.viewport.tile}px"
            self._ring_layer.children.item(number).style.cssText = place

    def _relabel(self) -> None:
        if self._laid_out:
            self.view.arrange(force=True)

    def _setting_changed(self, name: str) -> None:
        if name == "flag_mode":
            self.inputs.mode_changed()
        self.refit()

    def _take(self, position: Position | None) -> None:
        self.position, status = position, position.status if position else "ready"
        if status != self._status:
            self._status = status
            self.view.element.setAttribute("data-status", status)
            flags = position.grid.cells(position.flags) if position and status == "won" else ()
            self.view.decorate("data-won", dict.fromkeys(flags, ""))

    def _room(self) -> Room:
        height = self.element.clientHeight
        kept = js.getComputedStyle(self.element).getPropertyValue("--kept-for-cards")
        return Room(
            self.element.clientWidth,
            height,
            self.settings.tile_size,
            js.devicePixelRatio,
            docked=self._field.clientHeight - height,
            kept_for_cards=float(kept or 0),
        )
