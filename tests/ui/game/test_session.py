"""Playing, pausing, saving and finishing, with no browser."""

import json

import pytest

from engine import LEVELS, Spec, generate
from tests.ui.fakes import Device, in_loop, settle
from ui.game.reuse import challenge
from ui.game.saves import save_prefix
from ui.game.setup import Setup
from ui.records.statistics import summarise

EXPERT, BEGINNER = Setup(LEVELS["expert"]), Setup(LEVELS["beginner"])
LINK = Setup(LEVELS["expert"], "link", bytes(32))


async def started(setup=EXPERT):
    device = Device()
    tab = await device.tab(setup)
    tab.act("tap")
    await settle()
    return device, tab


@in_loop
async def test_the_first_tap_opens_and_nothing_else_starts_a_game():
    tab = await Device().tab(LINK)
    tab.act("mark")
    tab.act("chord")
    assert tab.play.status == "ready"
    tab.act("tap", (7, 2))
    assert tab.play.game.board == generate(LINK.spec, LINK.seed, 7, 2)
    assert tab.play.moves == [(0, "open", 7, 2)]


@in_loop
async def test_a_fixed_start_opens_by_itself_and_the_clock_waits_for_the_player():
    device = Device()
    tab = await device.tab(LINK._replace(start=(3, 3)))
    device.time.wait(5000)
    assert tab.play.game.is_open(3, 3) and tab.play.clock.elapsed == 0
    tab.flag()
    device.time.wait(700)
    assert tab.play.clock.elapsed == 700


@in_loop
async def test_input_made_while_a_board_is_dealt_is_kept():
    setup = Setup(Spec(30, 16, 99, no_guess=True), "link", bytes(32))
    board = generate(setup.spec, setup.seed, 4, 4)
    mine = board.grid.cells(board.mine_mask)[0]
    tab = await Device().tab(setup)
    tab.act("tap")
    tab.act("tap", mine)
    assert tab.play.status == "ready"
    await settle()
    assert tab.play.game.board == board and tab.play.game.face(*mine) == "flag"


@in_loop
async def test_a_board_that_cannot_be_dealt_is_refused_and_a_cancelled_one_never_appears():
    tab = await Device().tab(Setup(Spec(3, 3, 4, no_guess=True)))
    tab.act("tap", (1, 1))
    await settle()
    assert (tab.play.status, tab.notices) == ("ready", ["limit.no_guess_failed"])
    tab.act("tap", (0, 0))
    tab.session.cancel_dealing()
    await settle()
    assert (tab.play.status, len(tab.notices)) == ("ready", 1)


@in_loop
async def test_a_game_comes_back_exactly_and_its_clock_skips_the_time_away():
    device, tab = await started()
    device.time.wait(1234)
    tab.flag(3)
    tab.play.view = (2.5, 10.0, 4.0)
    device.time.wait(766)
    tab.session.hidden()
    device.time.wait(60_000)
    again = (await device.tab()).play
    assert (again.id, again.moves, again.view) == (tab.play.id, tab.play.moves, tab.play.view)
    assert again.game.view() == tab.play.game.view()
    assert again.clock.elapsed == 2000 and again.clock.running


@in_loop
async def test_a_pause_stops_the_clock_and_the_input_that_ends_it_is_no_move():
    device, tab = await started()
    tab.session.pause("request")
    device.time.wait(9000)
    tab.act("open", tab.mines[0])
    device.time.wait(10)
    assert (tab.play.status, len(tab.play.moves), tab.play.clock.elapsed) == ("playing", 1, 10)


@in_loop
async def test_a_move_writes_the_same_amount_however_long_the_log():
    device, tab = await started()
    tab.flag(90)
    before = dict(device.store.values)
    tab.flag()
    assert len(device.store.values.items() - before.items()) == 2


@in_loop
async def test_levels_modes_custom_boards_and_links_never_replace_each_other():
    wide, custom = Spec(30, 16, 99, wide_start=True), Spec(30, 16, 98)
    setups = [EXPERT, LINK, LINK._replace(seed=b"1" * 32), Setup(wide), Setup(custom)]
    tab, ids = await Device().tab(), []
    for setup in setups:
        await tab.session.switch(setup)
        tab.act("tap")
        ids.append(tab.play.id)
    for setup, play_id in zip(setups, ids, strict=True):
        await tab.session.switch(setup)
        assert tab.play.id == play_id


@in_loop
async def test_a_new_game_from_a_link_goes_back_to_the_real_game_of_that_level():
    _, tab = await started()
    real = tab.play.id
    await tab.session.switch(LINK)
    tab.session.new_game()
    await settle()
    assert tab.play.id == real


@in_loop
async def test_only_a_game_well_under_way_is_offered_back():
    device, tab = await started()
    tab.session.new_game()
    tab.act("tap")
    assert tab.undo_offers == []
    tab.flag(4)
    old = tab.play
    tab.session.new_game()
    tab.act("tap")
    device.time.wait(3000)
    tab.session.undo_new_game()
    assert tab.play is old and old.clock.elapsed == 0
    assert all(key.startswith(save_prefix(old)) for key in device.store.values)
    assert (await device.tab()).play.moves == old.moves


@in_loop
async def test_undo_is_withdrawn_before_it_could_cost_the_newer_game():
    _, tab = await started()
    tab.flag(4)
    tab.session.new_game()
    tab.act("tap")
    tab.flag(3)
    newer = tab.play
    tab.session.undo_new_game()
    assert tab.undo_offers == [True, False] and tab.play is newer


@in_loop
async def test_a_new_game_right_after_a_level_key_spares_the_game_being_left():
    _, tab = await started()
    left = tab.play.id
    tab.session.switch(BEGINNER)
    tab.session.new_game()
    await settle()
    await tab.session.switch(EXPERT)
    assert tab.play.id == left


@pytest.mark.parametrize(
    ("part", "damage"),
    [
        ("game", lambda text: text[:-9]),
        ("game", lambda text: text.replace('"version":1', '"version":2')),
        ("game", lambda text: text.replace('"mines":99', '"mines":98')),
        ("state", lambda _: "[]"),
        ("state", lambda text: text.replace('"view":null', '"view":[1,NaN,2]')),
        ("move/0000001", lambda _: '[5,"open",99,0]'),
        ("move/0000001", lambda _: None),
    ],
)
@in_loop
async def test_a_damaged_save_is_set_aside_whole(part, damage):
    device, tab = await started()
    tab.flag(2)
    values = device.store.values
    [key] = (key for key in values if key.startswith(save_prefix(tab.play) + part))
    if (text := damage(values.pop(key))) is not None:
        values[key] = text
    damaged = sorted(values.values())

    tab = await device.tab()
    assert (tab.play.status, tab.notices) == ("ready", ["set aside"])
    tab.act("tap")
    assert sorted((await device.store.read("aside/")).values()) == damaged


@in_loop
async def test_a_full_store_loses_nothing_once_it_has_room_again():
    device, tab = await started()
    device.store.full = True
    tab.flag(2)
    await settle()
    await tab.session.switch(BEGINNER)
    await settle()
    await tab.session.switch(EXPERT)
    assert len(tab.play.moves) == 3
    device.store.full = False
    tab.flag()
    assert (await device.tab()).play.moves == tab.play.moves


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
    two.changed_elsewhere(save_prefix(one.play))
    await settle()
    assert (two.play.status, two.notices) == ("ready", ["notice.finished_elsewhere"])
    assert await device.store.read("save/") == {}


@in_loop
async def test_a_game_that_ended_just_before_the_page_closed_is_still_recorded_once():
    device, tab = await started()
    tab.act("open", tab.mines[0])
    interrupted = dict(device.store.values)
    await settle()
    device.store.values = interrupted
    tab = await device.tab()
    await settle()
    assert tab.play.status == "lost" and len(await tab.history.records()) == 1
    assert await device.store.read("save/") == {}


@in_loop
async def test_statistics_count_every_game_but_time_only_unhelped_wins():
    device = Device()
    tab = await device.tab(BEGINNER)
    for seconds, ending in ((30, "win"), (5, "lose"), (20, "win"), (25, "win"), (1, "helped")):
        tab.act("tap")
        device.time.wait(seconds * 1000)
        if ending == "helped":
            tab.session.assist()
        await (tab.lose() if ending == "lose" else tab.win())
        tab.session.new_game()
    summary = summarise(await tab.history.records("beginner"))
    assert (summary.played, summary.won, summary.streak, summary.longest_streak) == (5, 4, 3, 3)
    assert [record.time_ms for record in summary.best] == [20_000, 25_000, 30_000]
    assert [result.new_best for result in tab.results] == [True, False, True, False, False]
    assert summary.recent_win_rates() == [1, 1 / 2, 2 / 3, 3 / 4, 4 / 5]
    assert (await tab.history.log(tab.results[1].record.id)).moves[-1].t == 5000


@in_loop
async def test_a_link_played_a_second_time_earns_no_best_time():
    device, tab = await started(LINK)
    await tab.lose()
    tab = await device.tab(LINK)
    tab.act("tap")
    await tab.win()
    assert tab.results[0].record.assisted and not tab.results[0].new_best


@in_loop
async def test_help_on_a_link_is_not_forgotten_by_abandoning_its_game():
    _, tab = await started(LINK)
    tab.session.assist()
    tab.session.new_game()
    await tab.session.switch(LINK)
    tab.act("tap")
    await tab.win()
    assert tab.results[0].record.assisted


@in_loop
async def test_a_board_seen_in_another_mode_earns_no_best_time():
    _, tab = await started(Setup(Spec(9, 9, 10, no_guess=True)))
    await tab.lose()
    await tab.session.switch(challenge(tab.play.log))
    await tab.win()
    assert tab.results[1].record.mode == "beginner" and not tab.results[1].new_best


@in_loop
async def test_playing_on_after_a_loss_leaves_the_loss_as_the_only_counted_game():
    device, tab = await started()
    await tab.lose()
    board, moves = tab.play.log
    tab.session.play_on(tab.play.setup, board, moves[:-1])
    tab = await device.tab()
    await tab.win()
    records = await tab.history.records()
    assert [(record.won, record.counts) for record in records] == [(False, True), (True, False)]


@in_loop
async def test_a_record_that_cannot_be_read_is_left_alone():
    device, tab = await started()
    await tab.lose()
    [(key, text)] = (await device.store.read("game/")).items()
    odd = {key + "a": "{", key + "b": json.dumps(json.loads(text) | {"ended": "soon"})}
    device.store.values |= odd
    assert len(await tab.history.records()) == 1
    await tab.history.hand_over("", "ada")
    assert odd.items() <= device.store.values.items()
