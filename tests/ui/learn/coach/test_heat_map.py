"""The heat map's figures and legend."""

from engine import LEVELS, Game, Move, generate, probabilities
from ui.learn.advice.advice import whole_percent
from ui.learn.coach.heat_map import heat_labels, heat_map_of, heat_of


def test_figures_stand_beside_numbers_and_one_figure_is_true_of_all_the_rest():
    game = Game(generate(LEVELS["expert"], bytes(32), 4, 4), [Move(0, "open", 4, 4)])
    heat_map, risks = heat_map_of(game.position), probabilities(game.view(), 99)
    assert heat_map.of_every_cell() == {
        (index % 30, index // 30): whole_percent(risk)
        for index, risk in enumerate(risks)
        if risk is not None
    }
    for cell in heat_map.of_every_cell():
        touches_a_number = game.grid.block(game.grid.index(*cell)) & game.opened
        assert (cell in heat_map.beside_numbers) == bool(touches_a_number)


def test_every_percentage_has_the_heat_that_the_legend_gives_it():
    for percent in range(101):
        ends = [int(end) for end in heat_labels()[heat_of(percent)].split("–")]
        assert ends[0] <= percent <= ends[-1]
    assert (heat_labels()[0], heat_labels()[-1]) == ("0", "100")
