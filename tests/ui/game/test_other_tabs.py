"""Two tabs on one device."""

import asyncio

import pytest

from engine import Board, Spec
from tests.ui.fakes import BEGINNER, EXPERT, Device, in_loop, settle, started
from ui.game.boards.setup import Setup


@in_loop
async def test_moves_that_two_tabs_make_unaware_of_each_other_are_all_kept():
    device, one = await started()
    two = await device.tab()
    first, second, *_ = one.mines
    one.act("mark", first)
    two.act("mark", second)
    game = (await device.tab()).play.game
    assert game.face(*first) == game.face(*second) == "flag"


@in_loop
async def test_a_game_finished_in_another_tab_is_not_played_twice():
    device, one = await started()
    two = await device.tab()
    await one.lose()
    assert (two.play.status, two.notices) == ("ready", ["notice.finished_elsewhere"])
    assert device.stored("save/") == {}


@in_loop
async def test_a_hidden_tab_catches_up_when_it_is_shown_and_writes_no_old_clock_before():
    device, one = await started()
    two = await device.tab()
    two.session.hidden()
    await one.get_under_way(seconds=9)
    one.session.save()
    two.session.save()
    assert len(two.play.moves) == 1
    two.session.shown()
    await settle()
    assert (two.play.moves, two.play.clock.elapsed) == (one.play.moves, 9000)


@pytest.mark.parametrize("moves_before", [0, 4])
@in_loop
async def test_a_game_that_one_tab_replaces_and_the_other_plays_on_is_not_abandoned(moves_before):
    device, one = await started()
    one.flag(moves_before)
    two = await device.tab()
    await two.new_game()
    one.flag()
    await settle()
    assert (await device.tab()).play.moves == one.play.moves
    assert (await two.summary()).abandoned == 0


@in_loop
async def test_a_tab_that_is_behind_cannot_throw_away_moves_that_it_has_not_seen():
    device, one = await started()
    two = await device.tab()
    two.database.hears_others = False
    await one.get_under_way()
    await two.new_game()
    assert (await device.tab()).play.moves == one.play.moves


@in_loop
async def test_a_tab_whose_clock_is_behind_cannot_make_light_of_an_abandoned_game():
    device, one = await started()
    two = await device.tab()
    two.session.pause("request")
    device.time.wait(15_000)
    await one.new_game()
    device.time.wait(1000)
    await two.new_game()
    assert (await two.summary()).abandoned == len(await two.in_picker()) == 1


@in_loop
async def test_help_taken_in_one_tab_outlasts_an_undo_in_the_other():
    device, one = await started()
    await one.get_under_way()
    two = await device.tab()
    await one.new_game()
    two.session.assist()
    one.saves.forget(two.play)
    one.switcher.undo_new_game()
    await settle()
    assert one.play.assisted and (await device.tab()).play.assisted


@in_loop
async def test_merged_moves_never_lose_a_game_that_neither_tab_lost():
    board = Board.from_rows(["*..*", "....", "....", "...*"])
    setup = Setup(Spec(4, 4, 3), "link", board=board, start=(1, 1))
    device = Device()
    one, two = await device.tab(setup), await device.tab(setup)
    one.act("mark", (1, 0))
    # With no flag in this tab, a chord does nothing.
    two.act("mark", (3, 3))
    two.act("chord", (1, 1))
    await settle()
    assert one.play.status == two.play.status == "playing"
    assert one.play.game.view() == two.play.game.view() == [".F..", ".1..", "....", "...F"]


@in_loop
async def test_time_spent_thinking_in_one_tab_is_not_lost_in_the_other():
    device, one = await started()
    two = await device.tab()
    two.session.hidden()
    device.time.wait(60_000)
    one.session.hidden()
    await settle()
    two.session.shown()
    await settle()
    two.session.resume()
    assert two.play.clock.elapsed == (await device.tab()).play.clock.elapsed == 60_000


@in_loop
async def test_a_move_made_while_another_tab_is_loading_the_game_is_not_missed():
    device, one = await started()
    two = await device.tab(BEGINNER)
    two.switcher.switch(EXPERT)
    await asyncio.sleep(0)
    one.flag()
    await settle()
    assert two.play.moves == one.play.moves
