import pytest

from tests.ui.fakes import BEGINNER, Device, in_loop, started
from ui.game.zooms import Zooms

VIEW = 2.0, 3.5, 4.5


@in_loop
async def test_a_zoom_stays_with_its_game_and_goes_to_the_middle_of_the_next_of_that_size():
    device, tab = await started()
    Zooms(tab.session, device.preferences).keep(VIEW)
    tab = await tab.reload()
    zooms = Zooms(tab.session, device.preferences)
    assert not zooms.carry_over() and tab.play.screen.view == VIEW
    await tab.new_game()
    assert zooms.carry_over() and tab.play.screen.view == (2, 15, 8)
    await tab.go_to(BEGINNER)
    assert zooms.carry_over() and tab.play.screen.view is None


@in_loop
async def test_a_game_that_was_played_without_zoom_gets_none():
    device, tab = await started()
    device.preferences.set("minesweeper.zoom.30x16", "2")
    assert not Zooms(tab.session, device.preferences).carry_over()
    assert tab.play.screen.view is None


@pytest.mark.parametrize("nonsense", ["NaN", "inf", "{"])
@in_loop
async def test_nonsense_is_not_used(nonsense):
    tab = await Device().tab()
    tab.preferences.set("minesweeper.zoom.30x16", nonsense)
    Zooms(tab.session, tab.preferences).carry_over()
    assert tab.play.screen.view is None
