"""Changing level, replacing a game, and the ways back to it."""

import pytest

from engine import LEVELS, Spec
from tests.ui.fakes import BEGINNER, EXPERT, LINK, Device, in_loop, settle, started
from ui.game import same_board
from ui.game.boards.daily import daily_setup
from ui.game.boards.setup import Setup
from ui.game.saves.saves import LONG_REPLACED_GAMES_KEPT


@in_loop
async def test_levels_modes_custom_boards_and_links_never_replace_each_other():
    wide, custom = Spec(30, 16, 99, wide_start=True), Spec(30, 16, 98)
    setups = [EXPERT, LINK, LINK._replace(seed=b"1" * 32), Setup(wide), Setup(custom)]
    tab, ids = await Device().tab(), []
    for setup in setups:
        await tab.go_to(setup)
        tab.act("tap")
        ids.append(tab.play.id)
    for setup, play_id in zip(setups, ids, strict=True):
        await tab.go_to(setup)
        assert tab.play.id == play_id


@in_loop
async def test_a_new_game_from_a_link_goes_back_to_the_real_game_of_that_level():
    _, tab = await started()
    real = tab.play.id
    await tab.go_to(LINK)
    tab.switcher.new_game()
    await settle()
    assert tab.play.id == real


@in_loop
async def test_only_a_game_well_under_way_is_offered_back():
    device, tab = await started()
    tab.switcher.new_game()
    tab.act("tap")
    assert tab.undo_offers == []
    tab.flag(4)
    old = tab.play
    tab.switcher.new_game()
    tab.act("tap")
    device.time.wait(3000)
    tab.switcher.undo_new_game()
    assert tab.play is old and old.clock.elapsed == 0
    await settle()
    assert all(key.startswith(old.save_folder) for key in device.stored("save/"))
    assert (await device.tab()).play.moves == old.moves


@in_loop
async def test_undo_is_withdrawn_once_the_newer_game_is_well_under_way():
    _, tab = await started()
    tab.flag(4)
    tab.switcher.new_game()
    tab.act("tap")
    tab.flag(3)
    newer = tab.play
    tab.switcher.undo_new_game()
    assert tab.undo_offers == [True, False] and tab.play is newer


@in_loop
async def test_a_new_game_right_after_a_level_key_spares_the_game_being_left():
    _, tab = await started()
    left = tab.play.id
    tab.switcher.switch(BEGINNER)
    tab.switcher.new_game()
    await settle()
    await tab.go_to(EXPERT)
    assert tab.play.id == left


@in_loop
async def test_a_replaced_game_can_be_brought_back_after_a_reload_and_a_change_of_level():
    _, tab = await started()
    old = await tab.get_under_way(seconds=7)
    await tab.new_game()
    tab = await tab.reload()
    await tab.go_to(BEGINNER)
    await tab.go_to(EXPERT)
    assert tab.play.status == "ready" and await tab.in_picker() == {old.id: True}
    await tab.switcher.bring_back(old.setup, old.id)
    assert (tab.play.moves, tab.play.clock.elapsed) == (old.moves, 7000)
    assert (await tab.device.tab()).play.id == old.id


@in_loop
async def test_a_game_that_is_brought_back_changes_places_with_its_successor():
    _, tab = await started()
    old = await tab.get_under_way()
    await tab.new_game()
    newer = await tab.get_under_way()
    await tab.switcher.bring_back(old.setup, old.id)
    assert await tab.in_picker() == {newer.id: True} and tab.undo_offers[-1]
    assert (await tab.summary()).abandoned == 1
    await tab.go_to(BEGINNER)
    await tab.go_to(EXPERT)
    assert tab.play.id == old.id


@in_loop
async def test_quick_restarts_never_push_out_a_long_game_and_the_saves_stay_few():
    device, tab = await started()
    long_games = []
    for _ in range(LONG_REPLACED_GAMES_KEPT + 2):
        long_games.append((await tab.get_under_way()).id)
        await tab.new_game()
    sizes = set()
    for _ in range(20):
        tab.act("tap")
        tab.flag()
        last = tab.play.id
        device.time.wait(100)
        await tab.new_game()
        sizes.add(len(device.stored("save/")))
    assert (await tab.in_picker()).keys() == {*long_games[2:], last} and len(sizes) == 1
    assert (await tab.summary()).abandoned == len(long_games)


@pytest.mark.parametrize("on_screen", [True, False])
@in_loop
async def test_practising_again_leaves_the_same_ways_back_to_the_practice_under_way(on_screen):
    _, tab = await started()
    await tab.lose()
    log = tab.play.log
    setup, moves = same_board.practice(log, 1)
    tab.switcher.practise(setup, log.board, moves)
    first = await tab.get_under_way()
    if not on_screen:
        await tab.go_to(BEGINNER)
    tab.switcher.practise(setup, log.board, moves)
    await settle()
    assert tab.play.moves == moves and await tab.in_picker() == {first.id: True}
    tab.switcher.undo_new_game()
    await settle()
    assert (await tab.reload()).play.moves == first.moves
    assert (await tab.summary()).abandoned == 0


@in_loop
async def test_a_retry_starts_after_the_opening_and_a_take_back_before_the_last_move():
    _, tab = await started()
    tab.flag(2)
    await tab.lose()
    lost = tab.play
    tab.switcher.take_back()
    # A double tap.
    tab.switcher.take_back()
    assert tab.play.moves == lost.moves[:3] and not tab.play.assisted
    await tab.lose()
    tab.switcher.retry()
    assert tab.play.moves == lost.moves[:1] and tab.play.game.board == lost.game.board


@in_loop
async def test_a_level_key_keeps_the_options_and_spares_a_game_in_progress():
    _, tab = await started(Setup(Spec(9, 9, 10, wide_start=True)))
    playing = tab.play
    tab.switcher.pick_level(LEVELS["beginner"])
    await settle()
    assert tab.play is playing
    tab.switcher.pick_level(LEVELS["expert"])
    await settle()
    assert tab.play.setup.spec == Spec(30, 16, 99, wide_start=True)


@in_loop
async def test_saves_that_cannot_be_read_are_said_to_be_so_and_are_not_harmed():
    device, tab = await started()
    expert = await tab.get_under_way()
    tab = await device.tab(BEGINNER)
    tab.database.reads_fail = True
    await tab.go_to(EXPERT)
    assert (tab.play.status, tab.notices) == ("ready", ["notice.unreadable"])
    meanwhile = await tab.get_under_way()
    await tab.go_to(BEGINNER)
    await tab.go_to(EXPERT)
    assert tab.play is meanwhile
    tab.database.reads_fail = False
    assert await tab.in_picker() == {expert.id: False}


@in_loop
async def test_quick_restarts_offer_no_undo_but_can_still_be_undone():
    _, tab = await started()
    for seconds, offered in ((2, True), (2, False), (2, False), (15, True), (2, False)):
        play = await tab.get_under_way(seconds)
        await tab.new_game()
        assert tab.undo_offers[-1] == offered
    tab.switcher.undo_new_game()
    assert tab.play is play


@pytest.mark.parametrize("ending", ["win", "lose", None])
@in_loop
async def test_the_same_board_can_be_played_again_and_then_counts_for_nothing(ending):
    _, tab = await started()
    old = await tab.get_under_way(20)
    if ending:
        await getattr(tab, ending)()
    for _ in range(2):
        tab.switcher.retry()
        await settle()
    assert (tab.play.game.board, tab.play.moves) == (old.game.board, old.moves[:1])
    assert await tab.in_picker() == ({} if ending else {old.id: True})
    await tab.win()
    summary = await tab.summary()
    expected = {"win": (1, 1, 0), "lose": (1, 0, 0), None: (0, 0, 1)}[ending]
    assert (summary.played, summary.won, summary.abandoned) == expected


@pytest.mark.parametrize("way", ["retry", "its link"])
@in_loop
async def test_a_board_that_was_scouted_in_mid_game_sets_no_best_time(way):
    _, tab = await started()
    await tab.get_under_way(90)
    await tab.win()
    await tab.new_game()
    real = await tab.get_under_way(20)
    if way == "retry":
        tab.switcher.retry()
    else:
        await tab.go_to(same_board.invitation(real))
    await tab.lose()
    tab.switcher.bring_back(real.setup, real.id)
    await settle()
    tab.platform.wait(1000)
    await tab.win()
    assert tab.play.id == real.id and not tab.results[-1].new_best
    assert [record.time_ms for record in (await tab.summary()).best] == [90_000]


@pytest.mark.parametrize("setup", [EXPERT, daily_setup("2027-01-15")], ids=["random", "daily"])
@in_loop
async def test_a_retry_by_mistake_is_undone_at_no_cost(setup):
    tab = await Device().tab(setup)
    real = await tab.get_under_way(60)
    tab.switcher.retry()
    assert tab.undo_offers == [True]
    tab.switcher.undo_new_game()
    await settle()
    tab.platform.wait(1000)
    await tab.win()
    [result] = tab.results
    assert result.record.game_id == real.id and result.new_best and result.record.in_streaks
