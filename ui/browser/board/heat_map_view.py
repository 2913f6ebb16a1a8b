"""The odds, drawn on the board and explained by a legend."""

from ui.browser.board.board_view import BoardView
from ui.kit.markup import Content, h
from ui.kit.translation import Translator
from ui.learn.coach.heat_map import HeatMap, heat_labels, heat_of


def draw_heat_map(view: BoardView, t: Translator, heat_map: HeatMap | None) -> None:
    """With None, take it off the board. A cell at 100 is drawn as a quiet mine.

    For a bare position, `heat_map_in_slices(position)` gives the map.
    """
    figures = heat_map.beside_numbers if heat_map else {}
    every_cell = heat_map.of_every_cell() if heat_map else {}
    spoken = {value: t("hint.odds_of_cell", percent=value) for value in {*every_cell.values()}}
    view.decorate("data-odds", {cell: str(value) for cell, value in figures.items()})
    view.decorate("data-heat", {cell: str(heat_of(value)) for cell, value in figures.items()})
    view.decorate("aria-description", {cell: spoken[value] for cell, value in every_cell.items()})


def heat_map_legend(t: Translator, heat_map: HeatMap) -> Content:
    heats = (h("span", label, data_heat=str(heat)) for heat, label in enumerate(heat_labels()))
    return h("div.heat-legend", h("p.heats", heats), h("p.note", heat_map_in_words(t, heat_map)))


def heat_map_in_words(t: Translator, heat_map: HeatMap) -> str:
    if heat_map.elsewhere is None:
        return t("odds.legend")
    return f"{t('odds.legend')} {t('odds.elsewhere', percent=heat_map.elsewhere)}"
