"""Races as they are played: what is saved, and what they count for."""

import pytest

from tests.ui.fakes import BEGINNER, Device, FakeFile, in_loop, settle, started
from tests.ui.together.support import DAY, a_win, by_link, friend_at
from ui.game.boards.daily import daily_setup
from ui.game.boards.links import write_link
from ui.game.same_board import invitation
from ui.records.replays.replay_files import as_evf
from ui.records.replays.signature import Signature
from ui.records.statistics.daily_calendar import how_solved, solved_days
from ui.together.ghost import winner
from ui.together.race_links import Race, race_of
from ui.together.race_words import send_label
from ui.together.rivals import answered_by, as_ghost


@in_loop
async def test_two_friends_trade_a_result_and_a_rematch():
    ada, first = await a_win()
    bo = await friend_at(by_link(first, "Ada"))
    assert bo.play.game.board == first.log.board and not bo.play.clock.running
    await bo.win(ms_a_move=300)
    answer = await bo.latest_game()
    reply = by_link(answer, "Bo", answered_by(answer))

    await ada.go_to(reply)
    assert (winner(*race_of(reply)).name, race_of(reply).answered.name) == ("Bo", "Ada")
    assert [await ada.racing().is_own_game(g, ada.play) for g in race_of(reply)] == [False, True]
    ada.racing().rematch(reply)
    await settle()
    assert ada.play.game.board != first.log.board and race_of(ada.play.setup) == Race()
    await ada.win(ms_a_move=200)
    second = await ada.latest_game()
    await bo.go_to(by_link(second, "Ada"))
    assert bo.play.game.board == second.log.board and not race_of(bo.play.setup).rival.eased


@in_loop
async def test_the_same_moves_at_the_same_pace_are_a_dead_heat_however_long_either_looks():
    async def look_and_win(tab, look_ms):
        tab.platform.wait(look_ms)
        tab.flag()
        await tab.win(ms_a_move=300)
        return await tab.latest_game()

    _, ada = await started(BEGINNER)
    first = await look_and_win(ada, 4000)
    bo = await (await friend_at(by_link(first, "Ada"))).reload()
    assert bo.play.clock.elapsed == 4000
    second = await look_and_win(bo, 9000)
    assert second.record.time_ms == first.record.time_ms


@pytest.mark.parametrize(
    ("way", "known"), [("own link", True), ("file", False), ("watched file", True)]
)
@in_loop
async def test_a_race_is_on_a_known_board_if_that_was_played_or_watched(way, known):
    tab, game = await a_win()
    tab.platform.wait(1000)
    if way == "own link":
        await tab.go_to(by_link(game, "Ada"))
        await tab.racing().earlier_game(tab.play)
    else:
        tab = await friend_at(BEGINNER)
        await tab.import_replays(FakeFile(as_evf(game, "Ada"), "a.evf"))
        tab.racing().start(await tab.latest_game(), watched=way == "watched file")
        await settle()
    await tab.win(ms_a_move=2000)
    assert tab.results[-1].record.eased == (await tab.latest_game()).record.eased == known
    assert len((await tab.summary("beginner")).best) == (way == "own link")


@in_loop
async def test_a_daily_that_was_only_looked_at_keeps_no_ghost():
    _, game = await a_win(daily_setup(DAY))
    tab = await friend_at(by_link(game, "Ada"))
    assert tab.play.clock.elapsed == 0
    tab = await tab.device.tab(daily_setup(DAY))
    await tab.get_under_way()
    assert (await tab.reload()).play.setup == daily_setup(DAY)


@in_loop
async def test_a_race_is_in_the_history_but_sets_no_best_time_and_ends_no_streak():
    _, game = await a_win()
    tab = await friend_at(BEGINNER)
    tab.act("tap")
    await tab.win(ms_a_move=900)
    before = await tab.summary("beginner")
    for end_game in (tab.lose, tab.win):
        await tab.go_to(by_link(game, "Ada"))
        await end_game()
    after = await tab.summary("beginner")
    assert (after.best, after.streak) == (before.best, 1)
    assert [record.source for record in await tab.history.records()] == ["random", "race", "race"]


@in_loop
async def test_a_race_keeps_its_ghost_in_a_save_in_the_picker_and_in_a_backup():
    _, game = await a_win()
    race = by_link(game, "Ada")
    tab = await friend_at(race)
    play = await tab.get_under_way()
    assert (await tab.reload()).play.id == play.id
    await tab.go_to(BEGINNER)
    assert [save.setup for save in await tab.saves.to_go_back_to(tab.play)] == [race]

    elsewhere = await Device().tab()
    await elsewhere.restore(await tab.back_up())
    assert [save.setup for save in await elsewhere.saves.games()] == [race]


@in_loop
async def test_sharing_a_board_in_mid_race_passes_on_no_ghost():
    _, game = await a_win()
    tab = await friend_at(by_link(game, "Ada"))
    assert "race" not in write_link(invitation(tab.play))


@in_loop
async def test_a_time_set_on_a_board_that_was_known_says_so_in_its_link():
    tab, game = await a_win()
    assert not as_ghost(game).eased
    tab.platform.wait(1000)
    tab.racing().start(game)
    await settle()
    assert send_label(race_of(tab.play.setup).rival) == "race.send_challenge"
    await tab.win(ms_a_move=100)
    assert race_of(by_link(await tab.latest_game(), "")).rival.eased


@in_loop
async def test_a_link_opened_again_finds_the_game_that_was_already_played_against_it():
    ada, game = await a_win()
    race = by_link(game, "Ada")
    await ada.go_to(race)
    assert await ada.racing().earlier_game(ada.play) is None

    bo = await friend_at(race)
    assert await bo.racing().earlier_game(bo.play) is None
    for end_game in (bo.lose, bo.win, bo.lose):
        bo.platform.wait(1000)
        await end_game()
        await bo.go_to(race)
    assert (await bo.racing().earlier_game(bo.play)).record.won


@in_loop
async def test_a_daily_that_is_raced_counts_as_the_daily_and_keeps_its_moves():
    _, game = await a_win(daily_setup(DAY))
    race = by_link(game, "Ada")
    tab = await friend_at(daily_setup(DAY))
    play = await tab.get_under_way()
    await tab.go_to(race)
    assert (tab.play.id, race_of(tab.play.setup).rival.name) == (play.id, "Ada")
    tab = await tab.device.tab(daily_setup(DAY))
    assert (tab.play.id, tab.play.setup) == (play.id, race)
    await tab.win()
    assert how_solved(solved_days(await tab.history.records())[DAY]) == "solved"


@in_loop
async def test_one_s_own_name_starts_as_the_account_s_and_another_s_is_never_taken_for_it():
    tab, game = await a_win()
    theirs = game._replace(record=game.record._replace(name="Kamil"))
    Signature(theirs, tab.settings, "ada").change("K.")
    assert Signature(theirs, tab.settings, "ada").name == "Kamil"
    assert Signature(game, tab.settings, "ada").name == "ada"
    Signature(game, tab.settings, "ada").change(" ")
    assert Signature(game, tab.settings, "ada").name == ""
