from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest

from tests.ui.fakes import BEGINNER, EXPERT, LINK, Device, Tab, in_loop, settle, started
from ui.game.boards.links import read_link
from ui.game.first_game import play_early_tap, show_first_game


async def opened_at(query, device):
    def read(remembered):
        return read_link(dict(parse_qsl(query)), remembered.spec)

    tab = Tab(device)
    await show_first_game(tab.session, tab.switcher, SimpleNamespace(game_id="", read=read))
    return tab


def tap_on(setup):
    return SimpleNamespace(x=2, y=3, width=setup.spec.width, height=setup.spec.height, touch=True)


@in_loop
async def test_a_link_chooses_the_first_game_and_a_bad_one_leaves_the_player_their_own():
    device, first = await started()
    tab = await opened_at("width=101&height=5&mines=3", device)
    assert tab.notices == ["link.refused"] and tab.play.id == first.play.id
    tab = await opened_at("level=beginner", device)
    assert tab.notices == [] and tab.play.setup == BEGINNER


@in_loop
async def test_an_early_tap_opens_its_cell_of_a_new_board():
    tab = await Device().tab(EXPERT)
    assert play_early_tap(tab.session, tap_on(EXPERT))
    await settle()
    [move] = tab.play.moves
    assert (move.kind, move.x, move.y, tab.play.device) == ("open", 2, 3, "touch")


@in_loop
async def test_an_early_tap_waits_for_a_board_that_takes_a_moment_and_none_queues_behind_it():
    no_guess = BEGINNER._replace(spec=replace(BEGINNER.spec, no_guess=True))
    tab = await Device().tab(no_guess)
    assert play_early_tap(tab.session, tap_on(no_guess)) and tab.session.dealing
    assert not play_early_tap(tab.session, tap_on(no_guess))
    await settle()
    assert [(move.kind, move.x, move.y) for move in tab.play.moves] == [("open", 2, 3)]


@pytest.mark.parametrize("board", ["of another size", "begun", "with a given opening"])
@in_loop
async def test_an_early_tap_on_any_other_board_is_refused(board):
    setups = {"of another size": BEGINNER, "with a given opening": LINK._replace(start=(20, 9))}
    tab = (await started())[1] if board == "begun" else await Device().tab(setups[board])
    before = [*tab.play.moves]
    assert not play_early_tap(tab.session, tap_on(EXPERT))
    await settle()
    assert tab.play.moves == before
