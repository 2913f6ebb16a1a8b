"""The flourish at a game's end. It takes no input and goes away by itself."""

import asyncio
import math
from typing import Any

from engine.grid import Cell
from ui.browser.board.stage import Stage
from ui.browser.platform.dom import document, root
from ui.kit.tasks import later

_LASTS_MS = 1800
_CONFETTI = 36
# Turning by the golden angle spreads any number of pieces evenly, with no need for chance.
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class Effects:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._layer: Any = None
        self._timer: asyncio.Handle | None = None

    def celebrate(self, *, golden: bool = False) -> None:
        if layer := self._start("confetti golden" if golden else "confetti"):
            layer.innerHTML = "<i></i>" * _CONFETTI
            for index, piece in enumerate(layer.children):
                reach = 12 + 36 * math.sqrt(index / _CONFETTI)
                piece.style.setProperty(
                    "--across", f"{reach * math.cos(index * _GOLDEN_ANGLE)}vmin"
                )
                piece.style.setProperty("--down", f"{reach * math.sin(index * _GOLDEN_ANGLE)}vmin")
                piece.style.setProperty("--spin", f"{index * 97 % 720 - 360}deg")

    def explode(self, cell: Cell) -> None:
        if layer := self._start("blast"):
            left, top = self._stage.viewport.point_of(cell[0] + 0.5, cell[1] + 0.5)
            layer.style.left, layer.style.top = f"{left}px", f"{top}px"

    def clear(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            self._layer.remove()

    def _start(self, name: str) -> Any:
        self.clear()
        if root.hasAttribute("data-still"):
            return None
        self._layer = document.createElement("div")
        self._layer.className = name
        self._stage.element.append(self._layer)
        self._timer = later(_LASTS_MS, self.clear)
        return self._layer
