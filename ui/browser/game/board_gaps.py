"""Tells the styles how much empty room lies round the board, so that the bars can close in."""

from ui.browser.board.stage import Stage
from ui.browser.platform.dom import by_id

_PANEL_HEIGHT = 330


def publish_board_gaps(stage: Stage) -> None:
    def close_in() -> None:
        above, beside, below = stage.viewport.gaps()
        if by_id("panel").offsetWidth:
            # A small board is shorter than the side panel, which a card must not cover.
            below = max(0, min(below, stage.viewport.room.height - above - _PANEL_HEIGHT))
        # The property is set on each part, since on a common ancestor it would restyle every cell.
        gaps = {"scorebar": above, "panel": beside, "dock": below, "strip": below}
        for name, gap in gaps.items():
            by_id(name).style.setProperty("--gap", f"{round(gap)}px")
        by_id("panel").style.setProperty("--above", f"{round(above)}px")
        by_id("zoom-fit").hidden = not stage.viewport.zoomed

    stage.placed.connect(close_in)
