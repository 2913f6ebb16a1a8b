"""Drills from the player's own games, and what the Train screen makes of it all."""

import asyncio

from engine import Board, Move
from tests.engine.training.test_study import START, WALL
from tests.ui.fakes import Device, in_skipping_loop, settle
from tests.ui.learn.train.support import (
    DAY_MS,
    answer,
    begun,
    lose_on_a_1_2_1,
    mined,
    play_link,
    progress_of,
    trainer_of,
    whole_round,
)
from ui.game.log import Log
from ui.learn.train.progress import pending_drills
from ui.records.record import record_of


async def pending(tab):
    return pending_drills((await mined(tab)).games, await tab.history.attempts())


@in_skipping_loop
async def test_a_game_is_mined_once_and_again_if_its_cache_is_damaged():
    tab = await Device().tab()
    await lose_on_a_1_2_1(tab)
    [order] = await pending(tab)
    [key] = tab.device.stored("mined/")
    tab.history.log = None
    assert await pending(tab) == [order]
    for damage in ("", "[[[1]],0]", '[[["1","mistake","x","1-2"]],0]'):
        tab.device.put({key: damage})
        assert await pending(await tab.device.tab()) == [order]


@in_skipping_loop
async def test_mining_waits_while_a_game_is_being_played():
    tab = await Device().tab()
    await lose_on_a_1_2_1(tab)
    await tab.new_game()
    await tab.get_under_way()
    miner = trainer_of(tab).miner
    miner.refresh()
    await asyncio.sleep(60)
    assert (miner.games, miner.waiting) == ([], 1)
    tab.session.screen(True)
    await settle()
    assert (len(miner.games), miner.waiting) == (1, 0)


@in_skipping_loop
async def test_imported_games_are_mined_on_request_and_deleted_ones_are_not():
    tab = await Device().tab()
    log = Log(WALL, [START, Move(900, "open", 2, 2)])
    record = record_of("file", log, mode="imported", source="imported", ended=0)
    await tab.store.write({record.key: record.to_json(), f"log/{record.id}": log.to_json()})
    assert await pending(tab) == []
    tab.settings.set("train_imported", True)
    assert [order.topic for order in await pending(tab)] == ["1-2-1"]
    await tab.history.delete(*await tab.history.records())
    assert await pending(tab) == []


@in_skipping_loop
async def test_a_game_that_is_taken_back_gives_each_moment_once():
    tab = await Device().tab()
    await play_link(tab, (0, 0), (2, 2))
    tab.switcher.take_back()
    tab.act("open", (2, 2))
    await settle()
    assert len(await tab.history.records()) == 2
    assert [order.move for order in await pending(tab)] == [2, 1]
    assert (await progress_of(tab)).missed == {"1-2-1": 2}


@in_skipping_loop
async def test_a_game_s_many_moments_of_one_topic_do_not_crowd_out_another_game_s():
    tab = await Device().tab()
    await play_link(tab, (2, 2), board=Board.from_rows([row[::-1] for row in WALL.rows()]))
    await play_link(tab, (0, 0), (2, 0), (4, 0), (2, 2))
    orders = await pending(tab)
    assert len(orders) == 5 and len({order.game for order in orders[:2]}) == 2


@in_skipping_loop
async def test_copying_a_shown_answer_is_helped_and_leaves_the_moment_to_be_solved():
    tab = await Device().tab()
    await lose_on_a_1_2_1(tab)
    workout = await begun(trainer_of(tab).moment(tab.play.log, 1))
    for step in (workout.tell_more, workout.tell_more, workout.go_on):
        step()
    await settle()
    await answer(tab, workout)
    assert workout.done[-1].helped and len(await pending(tab)) == 1


@in_skipping_loop
async def test_a_drill_whose_log_has_gone_is_passed_over():
    tab = await Device().tab()
    await lose_on_a_1_2_1(tab)
    await mined(tab)
    tab.device.put(dict.fromkeys(tab.device.stored("log/"), "damaged"))
    assert (await begun(trainer_of(tab).own_games())).phase == "over"
    assert len(await whole_round(tab)) == 12


@in_skipping_loop
async def test_progress_over_time_is_by_day_and_by_game():
    tab = await Device().tab()
    for right in (False, True):
        await answer(tab, await begun(trainer_of(tab).practice("1-2-1")), right)
        tab.platform.wait(DAY_MS)
    await lose_on_a_1_2_1(tab)
    await tab.new_game()
    await tab.get_under_way()
    await tab.lose()
    progress = await progress_of(tab)
    assert [each.accuracy for each in progress.by_day("1-2-1").values()] == [0, 1]
    assert [rate for _, rate in progress.misses_by_game("1-2-1")] == [1, 0.5]


@in_skipping_loop
async def test_only_someone_who_often_loses_to_forced_guesses_is_told_of_no_guess_boards():
    tab, told = await Device().tab(), []
    for height in range(3, 6):
        await play_link(tab, (0, 0), board=Board.from_rows(["*."] + [".."] * height), start=(0, 2))
        told.append((await progress_of(tab)).loses_to_forced_guesses)
    assert told == [False, False, True]
