"""Draws the viewer's odds: on its board, and their legend under its buttons."""

from contextlib import nullcontext

from engine.position import Position
from ui.browser.board.board_screen import BoardScreen
from ui.browser.board.heat_map_view import draw_heat_map, heat_map_legend
from ui.browser.platform.dom import aria_bool, by_id
from ui.kit.device import TimeSource
from ui.kit.foreground_task import ForegroundTask
from ui.kit.markup import h
from ui.learn.coach.heat_map import HeatMap
from ui.learn.review.frame_odds import FrameOdds


class ReplayOdds:
    def __init__(self, screen: BoardScreen, time: TimeSource, position: Position) -> None:
        self._screen = screen
        # A progress bar would flash at each move of a replay that is playing.
        counting = ForegroundTask(time, lambda: nullcontext(lambda _: None))
        screen.listeners.until_closed(counting.cancel)
        self.frame = FrameOdds(counting, position)

    def draw(self, of_the_moment: HeatMap | None) -> bool:
        """A reviewed guess has odds even while they are off. True if the board shows any."""
        screen, frame, t = self._screen, self.frame, self._screen.t
        heat_map = frame.heat_map or of_the_moment
        draw_heat_map(screen.stage.view, t, heat_map)
        screen.region.update(
            "replay-odds",
            frame.heat_map and heat_map_legend(t, frame.heat_map),
            frame.note and h("p.note", t.say(frame.note)),
        )
        by_id("replay-odds-toggle").setAttribute("aria-pressed", aria_bool(frame.are_on))
        return heat_map is not None
