"""What an input comes to in a position typed as text, with no mines behind it."""

import pytest

from engine.position import Position
from tests.ui.controls.fake_surface import FakeSurface, at
from ui.controls.intents import move_kind
from ui.controls.mouse import MouseControls
from ui.controls.numbers import certain_mines, finished_numbers

POSITION = Position.from_view(["F?..", "1211"], 2)


@pytest.mark.parametrize(
    ("intent", "kinds"),
    [
        ("open", ["open", "open", "open", "chord"]),
        ("tap", ["question", "clear", "flag", "chord"]),
        ("mark", ["question", "clear", "flag", "flag"]),
        ("chord", ["chord"] * 4),
    ],
)
def test_an_intent_becomes_the_move_that_suits_the_face(intent, kinds):
    flag, question, covered, number = (0, 0), (1, 0), (2, 0), (0, 1)
    cells = flag, question, covered, number
    assert [move_kind(intent, POSITION, cell, question_marks=True) for cell in cells] == kinds


def test_a_button_held_on_a_number_presses_its_unflagged_neighbours():
    surface = FakeSurface(POSITION, POSITION.size)
    mouse = MouseControls(surface, surface.act)
    mouse.press("left", at(1, 1))
    assert mouse.pressed_cells() == [(1, 0), (2, 0)]


def test_a_number_with_just_enough_covered_neighbours_names_the_unflagged_ones():
    position = Position.from_view(["F..", "221"], 2)
    assert [certain_mines(position, (x, 1)) for x in range(3)] == [[(1, 0)], [], []]


def test_a_number_with_too_many_or_too_few_flags_is_not_finished_nor_is_any_after_the_end():
    position = Position.from_view(["FF", "12", "00", "21", "F1"], 3)
    assert position.grid.cells(finished_numbers(position)) == [(1, 1), (1, 3), (1, 4)]
    assert not finished_numbers(position._replace(status="lost"))
