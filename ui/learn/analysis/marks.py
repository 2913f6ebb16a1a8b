"""What the analysis board draws on its cells."""

from collections.abc import Mapping

from engine.grid import Cell
from ui.learn.advice.advice import Advice, whole_percent
from ui.learn.analysis.findings import Count
from ui.learn.coach.heat_map import HeatMap


def heat_map_for(count: Count, risks: Mapping[Cell, float]) -> HeatMap:
    """`risks` is the count's, by cell. A certain cell has a figure wherever it lies."""
    position, grid = count.position, count.position.grid
    shown = (grid.dilate(position.opened) | count.safe | count.mines) & position.covered
    figures = {cell: whole_percent(risks[cell]) for cell in grid.cells(shown) if cell in risks}
    others = grid.cells(position.covered ^ shown) if count.odds else []
    return HeatMap(figures, others, whole_percent(risks[others[0]]) if others else None)


def with_click(advice: Advice, played: Cell | None) -> Advice:
    """The cross gives way only to the answer itself, or to a mark that includes it."""
    if played is None:
        return advice
    mark = advice.marks.get(played, "")
    if mark in ("safe", "mine") or "played" in mark.split():
        return advice
    return advice._replace(marks=advice.marks | {played: "played"})
