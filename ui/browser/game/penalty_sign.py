"""What a mine has just cost, for a moment, over its cell and on the clock. It takes no room."""

import asyncio
from collections.abc import Sequence
from typing import Any

from engine.grid import Cell
from ui.browser.board.stage import Stage
from ui.browser.platform.dom import by_id, document
from ui.browser.platform.locale import Locale
from ui.game.kinds import penalty_seconds
from ui.kit.tasks import later

# As in effects.css.
_LASTS_MS = 2400


class PenaltySign:
    def __init__(self, stage: Stage, locale: Locale) -> None:
        self._stage = stage
        self._locale = locale
        self._sign: Any = None
        self._timer: asyncio.Handle | None = None

    def show(self, mines: Sequence[Cell]) -> None:
        self.clear()
        t, viewport = self._locale.t, self._stage.viewport
        self._sign = sign = document.createElement("div")
        sign.className = "penalty"
        # The announcer says it in full.
        sign.setAttribute("aria-hidden", "true")
        sign.innerHTML = "<b></b><span></span>"
        sign.firstChild.textContent = t("mines.penalty", seconds=penalty_seconds(len(mines)))
        sign.lastChild.textContent = t("mines.play_on")
        left, top = viewport.point_of(mines[0][0] + 0.5, mines[0][1] + 0.5)
        for name, pixels in {"--left": left, "--top": top, "--tile-size": viewport.tile}.items():
            sign.style.setProperty(name, f"{pixels}px")
        # It goes above the cell, clear of the finger, unless that is out of sight.
        sign.toggleAttribute("data-below", top < viewport.room.height / 4)
        self._stage.element.append(sign)
        by_id("clock").toggleAttribute("data-penalty", True)
        self._timer = later(_LASTS_MS, self.clear)

    def clear(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            self._sign.remove()
            by_id("clock").removeAttribute("data-penalty")
