"""The odds, drawn on the board and explained by a legend."""

from ui.browser.board.board_view import BoardView
from ui.kit.markup import Content, h
from ui.kit.translation import Translator
from ui.learn.coach.heat_map import HeatMap, heat_labels, heat_of


def draw_odds(view: BoardView, t: Translator, odds: HeatMap | None) -> None:
    """With None, take them off the board."""
    figures = odds.beside_numbers if odds else {}
    every_cell = odds.of_every_cell() if odds else {}
    spoken = {value: t("hint.odds_of_cell", percent=value) for value in {*every_cell.values()}}
    view.decorate("data-odds", {cell: str(value) for cell, value in figures.items()})
    view.decorate("data-heat", {cell: str(heat_of(value)) for cell, value in figures.items()})
    view.decorate("aria-description", {cell: spoken[value] for cell, value in every_cell.items()})


def odds_legend(t: Translator, odds: HeatMap) -> Content:
    heats = (h("span", label, data_heat=str(heat)) for heat, label in enumerate(heat_labels()))
    return h("div.heat-legend", h("p.heats", heats), h("p.note", odds_in_words(t, odds)))


def odds_in_words(t: Translator, odds: HeatMap) -> str:
    if odds.elsewhere is None:
        return t("odds.legend")
    return f"{t('odds.legend')} {t('odds.elsewhere', percent=odds.elsewhere)}"
