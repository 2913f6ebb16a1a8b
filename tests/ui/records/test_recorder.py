"""The end of a game, with views and storage that fail."""

import json

import pytest

from tests.ui.fakes import BEGINNER, EXPERT, Device, in_loop, settle, started
from ui.result.remarks import remark_on
from ui.storage.database import StorageError


@in_loop
async def test_a_game_is_stored_before_any_view_hears_of_its_last_move(listener_errors):
    device, tab = await started()
    seen = []
    tab.session.moved.connect(lambda *_: 1 / 0)
    tab.session.moved.connect(lambda *_: seen.append(device.facts))
    await tab.lose()
    assert sorted(key.partition("/")[0] for key in seen[0]) == ["game", "log"]
    assert len(tab.results) == 1 and isinstance(listener_errors.pop(), ZeroDivisionError)


@in_loop
async def test_a_game_lost_while_writes_fail_stays_lost():
    device, tab = await started()
    tab.database.writes_fail = True
    await tab.lose()
    await tab.go_to(BEGINNER)
    await tab.go_to(EXPERT)
    assert tab.play.status == "ready" and (await tab.summary()).played == 1
    assert (await (await device.another().tab()).restore(await tab.back_up())).new_games == 1

    tab.database.writes_fail = False
    tab.store.retry()
    await settle()
    assert len(device.stored("game/")) == 1 and device.stored("save/") == {}
    assert "minesweeper.rescued.guest" not in device.preferences


@in_loop
async def test_it_stays_lost_even_if_the_page_is_reloaded_before_any_write_works():
    device, tab = await started()
    tab.database.writes_fail = True
    tab.act("open", tab.mines[0])
    # The page closes at once, before the write is known to have failed.
    reopened = Device(device.time, device.values)
    reopened.preferences.update(device.preferences)
    assert reopened.stored("game/") == {}
    device, tab = reopened, await reopened.tab()
    assert tab.play.status == "ready" and (await tab.summary()).played == 1
    assert device.stored("save/") == {} and "minesweeper.rescued.guest" not in device.preferences


@in_loop
async def test_a_win_is_not_called_a_best_time_when_the_others_cannot_be_read():
    device, tab = await started()
    tab.database.reads_fail = True
    await tab.win()
    assert remark_on(tab.results[0], str) is None and len(device.stored("game/")) == 1
    for reading in (tab.history.records, tab.figures, tab.back_up, tab.in_picker):
        with pytest.raises(StorageError):
            await reading()


@in_loop
async def test_judging_a_loss_leaves_the_stored_game_as_it_was():
    device, tab = await started()
    await tab.lose()
    stored = dict(device.values)
    records = await tab.history.records()
    assert await tab.history.causes() == {}
    assert await tab.judgements.fill_in(records) and await tab.history.causes() != {}
    tab.database.values_read = 0
    assert not await tab.judgements.fill_in(records)
    assert tab.database.values_read == 0 and stored.items() < device.values.items()


@in_loop
async def test_a_record_that_cannot_be_read_is_left_alone():
    device, tab = await started()
    await tab.lose()
    [(key, text)] = device.stored("game/").items()
    odd = {key + "a": "{", key + "b": json.dumps(json.loads(text) | {"ended": "soon"})}
    odd |= {"replaced/expert/a/b": '{"at": 1}', "begun/a": ""}
    device.put(odd)
    assert (await tab.summary()).played == 1
    assert odd.items() <= device.facts.items()
