"""What a tap on a number does under each option, and which numbers are finished."""

import pytest

from engine import Board, Game, Move, Spec
from tests.ui.fakes import Device, in_loop
from ui.controls.numbers import finished_numbers
from ui.game.boards.setup import Setup

BOARD = Board.from_rows(["....*", ".....", "*.*..", ".*..."])
# Once (0, 0) is open, the 1 at (0, 1) touches the covered (0, 2) and (1, 2).
SETUP = Setup(Spec(5, 4, 4), "link", board=BOARD, start=(0, 0))


async def tab_with(**settings):
    tab = await Device().tab(SETUP)
    for name, value in settings.items():
        tab.settings.set(name, value)
    return tab


@pytest.mark.parametrize("auto_flag", [True, False])
@in_loop
async def test_a_number_flags_only_with_the_option_and_only_what_must_be_mines(auto_flag):
    tab = await tab_with(auto_flag=auto_flag)
    tab.act("tap", (0, 1))
    assert tab.play.game.flags == 0
    tab.act("open", (1, 2))
    tab.act("tap", (0, 1))
    assert tab.play.game.face(0, 2) == ("flag" if auto_flag else "covered")
    assert (await tab.reload()).play.game.view() == tab.play.game.view()


@pytest.mark.parametrize(
    ("intent", "device", "chords"),
    [
        ("tap", "touch", False),
        ("open", "mouse", False),
        ("chord", "touch", True),
        ("open", "keyboard", True),
    ],
)
@in_loop
async def test_with_the_option_off_only_a_plain_tap_stops_chording(intent, device, chords):
    tab = await tab_with(tap_chords=False)
    tab.act("mark", (0, 2))
    tab.act(intent, (0, 1), device)
    assert tab.play.game.is_open(1, 2) == chords


def test_a_number_is_finished_when_nothing_is_left_around_it_but_its_flags():
    game = Game(BOARD, [Move(0, "open", 0, 0)])

    def after(kind, x, y):
        game.apply(Move(0, kind, x, y))
        return game.grid.cells(finished_numbers(game.position))

    assert after("flag", 0, 2) == []
    assert after("flag", 1, 2) == []
    after("clear", 1, 2)
    assert after("open", 1, 2) == [(0, 1)]
    assert after("clear", 0, 2) == []
