"""A board that can be zoomed, panned and played: the live game's, the lesson's, a replay's."""

from typing import Any

import js

from engine import Game
from engine.grid import Cell
from ui.browser.board.board_view import BoardView
from ui.browser.board.inputs import Inputs
from ui.browser.platform.dom import Listeners, root
from ui.browser.platform.locale import Locale
from ui.controls.intents import InputDevice, Intent
from ui.controls.viewport import Viewport
from ui.kit.markup import Node, h
from ui.kit.signal import Signal
from ui.settings import Settings


def stage_markup(stage_id: str, label: str) -> Node:
    return h("div.stage", h("div.board", role="grid", aria_label=label), id=stage_id)


class Stage:
    def __init__(
        self,
        element: Any,
        settings: Settings,
        locale: Locale,
        listeners: Listeners,
        dock: Any = None,
    ) -> None:
        self.element = element
        self.settings = settings
        self.viewport = Viewport()
        self.view = BoardView(element.querySelector(".board"), self.viewport, locale)
        self.game: Game | None = None
        # While covered it shows no position, and a tap anywhere on it only emits `uncover`.
        self.covered = False
        self.acted: Signal[[Intent, Cell, InputDevice]] = Signal()
        self.uncover: Signal[[]] = Signal()
        self.view_settled: Signal[[]] = Signal()
        self._dock = dock
        self._size: tuple[int, int] | None = None
        self._measured: tuple[object, ...] = ()
        self._pixel_ratio = 1.0
        self._moving = False
        self._status = ""
        self.inputs = Inputs(self, listeners)
        listeners.on_resize(element, self.refit)
        listeners.until_closed(locale.changed.connect(self._relabel))
        listeners.until_closed(settings.changed.connect(lambda _: self.refit()))

    def show(
        self, size: tuple[int, int], game: Game | None, view: tuple[float, float, float] | None
    ) -> None:
        self.inputs.cancel()
        self._size, self._measured = size, ()
        self._lay_out(view)
        self.repaint(game)

    def repaint(self, game: Game | None) -> None:
        self._take(game)
        self.view.paint(None if self.covered else game)

    def show_position(self, game: Game, changed: int, ripple_from: Cell | None = None) -> None:
        """Draw a position that differs from the one on show only in the cells of `changed`."""
        self._take(game)
        if changed.bit_count() <= 1 or root.hasAttribute("data-still"):
            ripple_from = None
        self.view.paint_change(game, changed, ripple_from)

    def cover(self, covered: bool) -> None:
        if covered != self.covered:
            self.covered = covered
            self.inputs.cancel()
            self.element.classList.toggle("covered", covered)
            self.repaint(self.game)

    def refit(self) -> None:
        self._lay_out(self.viewport.state())

    def zoom_by(self, steps: int) -> None:
        self.viewport.zoom_by(steps)
        self.view_moved(settled=True)

    def fit(self) -> None:
        self.viewport.fit()
        self.view_moved(settled=True)

    def reveal(self, cell: Cell) -> None:
        if self.viewport.zoomed:
            self.viewport.reveal(cell)
            self.view_moved(settled=True)

    def act(self, intent: Intent, cell: Cell, device: InputDevice) -> None:
        self.acted.emit(intent, cell, device)

    def view_moved(self, *, settled: bool) -> None:
        if self._moving == settled:
            self._moving = not settled
            self.element.classList.toggle("moving", self._moving)
        self.view.place(self._pixel_ratio)
        if settled:
            self.view_settled.emit()

    def _relabel(self) -> None:
        if self._size:
            self.view.arrange(force=True)

    def _take(self, game: Game | None) -> None:
        self.game, status = game, game.status if game else "ready"
        if status != self._status:
            self._status = status
            self.view.element.setAttribute("data-status", status)

    def _lay_out(self, view: tuple[float, float, float] | None) -> None:
        if self._size is None:
            return
        width, height = self.element.clientWidth, self.element.clientHeight
        # On a phone on its side the dock is beside the board, and takes no height from it.
        under = self._dock is not None and self._dock.offsetTop >= height
        docked = self._dock.offsetHeight if under else 0
        ratio, largest = js.devicePixelRatio, self.settings.tile_size
        measured = width, height, docked, ratio, largest
        if measured != self._measured:
            self._measured, self._pixel_ratio = measured, ratio
            self.viewport.lay_out(self._size, (width, height), docked, largest, ratio)
            self.viewport.restore(view)
            self.view.arrange()
            self.view.place(ratio)
