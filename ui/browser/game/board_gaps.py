"""Tells the styles how much empty room lies round the board, so that the bars can close in."""

from ui.browser.board.stage import Stage
from ui.browser.platform.dom import by_id
from ui.controls.viewport import MARGIN

_PANEL_HEIGHT = 330


def publish_board_gaps(stage: Stage) -> None:
    # The lengths are set on each part, since on a common ancestor they would restyle every cell.
    parts = [*map(by_id, ("scorebar", "toolbar", "panel", "dock", "strip", "waiting"))]

    def close_in() -> None:
        viewport = stage.viewport
        above, beside, below = viewport.gaps()
        if by_id("panel").offsetWidth:
            # A small board is shorter than the side panel, which a card must not cover.
            below = max(0, min(below, viewport.room.height - above - _PANEL_HEIGHT))
        lengths = {"above": above, "beside": beside, "below": below}
        lengths["height"] = viewport.room.height - above - below - 2 * MARGIN
        # A card's height depends on this width, so a card must not change it in turn.
        if by_id("result").hidden and by_id("coach").hidden:
            lengths["width"] = viewport.columns * viewport.fitted_tile
        for part in parts:
            for name, length in lengths.items():
                part.style.setProperty(f"--{name}", f"{round(length)}px")
        by_id("zoom-fit").hidden = not viewport.zoomed

    stage.placed.connect(close_in)
