"""Attempts are records like finished games: in backups, in sync, and with an owner."""

from datetime import date

import pytest

from tests.ui.fakes import Device, in_skipping_loop, settle
from tests.ui.learn.train.support import whole_round
from tests.ui.old_releases import stored
from tests.ui.wire import joined, online, wait
from ui.learn.train.plans import best_score
from ui.learn.train.progress import Progress
from ui.learn.train.schedule import reviews
from ui.records.merging.adoption import Unseen


async def attempts(tab):
    return await tab.history.attempts()


@in_skipping_loop
async def test_attempts_go_in_a_backup_and_count_once():
    tab = await Device().tab()
    await whole_round(tab)
    backup, other = await tab.back_up(), await tab.device.another().tab()
    assert [(await other.restore(backup)).attempts for _ in range(2)] == [12, 0]
    assert await attempts(other) == await attempts(tab)


@pytest.mark.parametrize("fault", [None, "drop", "lose"])
@in_skipping_loop
async def test_a_guest_s_training_follows_them_into_an_account_and_to_another_device(wire, fault):
    first = await online(Device(), wire)
    await whole_round(first)
    await first.entrance().join("Ada", "UTC")
    second = await online(first.device.another(), wire, first.account.key)
    if fault:
        setattr(wire, fault, ("",))
    for tab in (first, second):
        await whole_round(tab)
    await wait(5)
    wire.drop = wire.lose = ()
    await wait(60)
    assert len(await attempts(first)) == 36 and await attempts(second) == await attempts(first)

    await first.restore(await second.back_up())
    await second.restore(await first.back_up())
    assert len(await attempts(first)) == len(await attempts(second)) == 36


@in_skipping_loop
async def test_each_player_has_their_own_training_and_can_adopt_a_guest_s(wire):
    tab = await joined(wire)
    await whole_round(tab)
    key = tab.account.key
    tab.account.sign_out()
    await settle()
    assert await attempts(tab) == [] and await tab.adoption().unseen() == Unseen()
    await whole_round(tab)
    await tab.entrance().use_key(key)
    assert len(await attempts(tab)) == 12 and await tab.adoption().unseen() == Unseen(attempts=12)
    await tab.adoption().adopt()
    await wait(10)
    assert len(await attempts(await online(tab.device.another(), wire, key))) == 24


@in_skipping_loop
async def test_attempts_outlast_a_storage_that_refuses_them():
    tab = await Device().tab()
    tab.database.writes_fail = True
    await whole_round(tab)
    assert len(await attempts(await tab.reload())) == 12


@in_skipping_loop
async def test_an_unreadable_attempt_is_passed_over_and_kept():
    tab = await Device().tab()
    [first, *_] = await whole_round(tab)
    damaged = {
        "drilled/x/a.1": "{",
        "drilled/x/a.2": first._replace(day="soon").to_json(),
        "drilled/x/a.3": first._replace(version=3).to_json(),
        "drilled/x/a.4": first._replace(time_ms="5").to_json(),
    }
    tab.device.put(damaged)
    other = await Device().tab()
    await other.restore(await tab.back_up())
    assert len(await attempts(other)) == len(await attempts(tab)) == 12
    assert sorted(other.device.stored("aside/").values()) == sorted(damaged.values())


@in_skipping_loop
async def test_what_the_first_release_with_training_stored_opens_whole():
    tab = await Device(values=stored("store-training-v1.json")).tab()
    found = await tab.history.attempts()
    assert len(found) == len(tab.device.stored("drilled/")) == 13
    assert Progress(found, []).has_learnt("1-2") and best_score(found) == 2
    assert reviews(found)["1-2-1"].due == date(2027, 1, 16)
