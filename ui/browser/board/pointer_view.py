"""The pointer in a replay, with its trail and its latest clicks."""

from bisect import bisect_right
from operator import attrgetter

from engine import Move
from ui.browser.board.board_view import CELL_PIXELS
from ui.browser.board.stage import Stage
from ui.game.trace import Trace

_TRAIL_MS = 1200
_MOST_CLICKS = 12
_CLICK_RADIUS = 0.48
_MARKUP = '<svg id="replay-trail" aria-hidden="true"></svg><i id="replay-pointer" hidden></i>'


class PointerView:
    """It is drawn in the stage's pixels, so `draw` must follow each change of the view."""

    def __init__(self, stage: Stage, moves: list[Move], trace: Trace) -> None:
        self._viewport = stage.viewport
        self._moves = moves
        self._trace = trace
        stage.element.insertAdjacentHTML("beforeend", _MARKUP)
        self._dot = stage.element.lastElementChild
        self._drawing = self._dot.previousElementSibling

    def draw(self, time: float, made: int) -> None:
        """As it was at this time, with this many moves made."""
        oldest = bisect_right(self._moves, time - _TRAIL_MS, hi=made, key=attrgetter("t"))
        clicks = self._moves[max(oldest, made - _MOST_CLICKS) : made]
        trail = self._trace.trail(time - _TRAIL_MS, time)
        points = (self._viewport.point_of(x, y) for x, y in trail)
        line = " ".join(f"{left:.1f},{top:.1f}" for left, top in points)
        rings = "".join(self._ring(move, (time - move.t) / _TRAIL_MS) for move in clicks)
        self._drawing.innerHTML = (
            f'<polyline class="edge" points="{line}"/><polyline points="{line}"/>{rings}'
        )
        last = _middle_of(self._moves[made - 1]) if made else None
        self._place_dot(trail[-1] if trail and made else last)

    def circle_cell(self, time: float, made: int) -> None:
        """As `draw`, among figures that a trail would hide: only a circle round the cell."""
        trail = self._trace.trail(time - _TRAIL_MS, time)
        if trail and made:
            self._circle((trail[-1][0] // 1 + 0.5, trail[-1][1] // 1 + 0.5))
        else:
            self.point_at(self._moves[made - 1] if made else None)

    def point_at(self, move: Move | None) -> None:
        self._circle(_middle_of(move) if move else None)

    def _circle(self, place: tuple[float, float] | None) -> None:
        self._drawing.innerHTML = ""
        self._place_dot(place, around=True)

    def _ring(self, move: Move, age: float) -> str:
        left, top = self._viewport.point_of(*_middle_of(move))
        place = f'cx="{left:.1f}" cy="{top:.1f}" r="{_CLICK_RADIUS * self._viewport.tile:.1f}"'
        return f'<circle data-click="{move.kind}" {place} opacity="{1 - age:.2f}"/>'

    def _place_dot(self, place: tuple[float, float] | None, *, around: bool = False) -> None:
        self._dot.hidden = place is None
        self._dot.classList.toggle("around", around)
        if place:
            left, top = self._viewport.point_of(*place)
            scale = self._viewport.tile / CELL_PIXELS
            self._dot.style.transform = f"translate({left}px, {top}px) scale({scale})"


def _middle_of(move: Move) -> tuple[float, float]:
    return move.x + 0.5, move.y + 0.5
