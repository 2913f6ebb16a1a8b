"""Devices that share an account, against the real server's routes."""

import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from engine import Spec
from tests.server.clients import Caller, ok
from tests.ui.fakes import Device, in_skipping_loop, settle
from tests.ui.old_releases import stored
from tests.ui.wire import Wire, joined, online, wait
from ui.game.boards.daily import daily_setup
from ui.game.boards.setup import Setup
from ui.online.key_slot import KEY
from ui.online.sync.server_copy import ServerCopy
from ui.records.record import OWN, Record
from ui.records.statistics.daily_calendar import days_in_a_row, solved_days

CASUAL = Setup(Spec(9, 9, 14))
ON_SQLITE = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


async def play(tab, outcome="win", setup=CASUAL):
    await tab.go_to(setup)
    if tab.play.over:
        await tab.new_game()
    await tab.get_under_way()
    await getattr(tab, outcome)()


async def second_device(first, wire):
    return await online(first.device.another(), wire, first.account.key)


async def shown(tab):
    """All that the screens are drawn from. One game can be stored under two ids."""
    records, causes, figures = (
        await tab.history.records(),
        await tab.history.causes(),
        await tab.figures(),
    )
    logs = [await tab.history.log(record.id) for record in records]
    summaries = {mode: figures.summary(OWN, mode) for mode in figures.modes(OWN)}
    return (
        [(r._replace(id=r.game_id), causes.get(r.id)) for r in records],
        [log and (log.board.rows(), log.moves) for log in logs],
        {mode: (s.abandoned, s.streak, s.longest_streak) for mode, s in summaries.items()},
        await tab.history.attempts(),
    )


async def count(tab):
    return len(await tab.history.records())


def on_server(tab, wire):
    return ok(Caller(wire.http, tab.account.key).get("/sync/names"))["names"]


async def long_history(games):
    """A guest's device with this many games."""
    tab = await Device().tab()
    await play(tab)
    [(record, log)] = zip(
        tab.device.stored("game/").values(), tab.device.stored("log/").values(), strict=True
    )
    device = tab.device.another()
    for number in range(games):
        copy = Record.from_json(record)._replace(id=f"{number:019}").named_by_content()
        device.put({copy.key: copy.to_json(), f"log/{copy.id}": log})
    return device


@in_skipping_loop
async def test_a_device_added_by_a_code_shows_the_same_history_statistics_and_streak(wire):
    first = await online(Device(), wire)
    await play(first, setup=daily_setup("2027-01-15"))
    await play(first, "lose")
    await first.judgements.judge((await first.history.records())[-1], first.play.log)
    await first.entrance().join("Ada", "UTC")
    first.platform.wait(86_400_000)
    await play(first, setup=daily_setup("2027-01-16"))
    await play(first, "new_game")
    await first.get_under_way()
    first.settings.set("theme", "dark")
    await wait(10)

    second = await online(first.device.another(), wire)
    code = (await first.account.call("POST", "me/pairing"))["code"]
    assert (await second.entrance().owner_of(code))["name"] == "Ada"
    await second.entrance().use_code(code)
    await settle()
    assert second.account.key != first.account.key
    assert await shown(second) == await shown(first)
    summary = await second.summary(CASUAL.mode)
    assert (summary.played, summary.won, summary.abandoned) == (1, 0, 1)
    assert days_in_a_row(solved_days(await second.history.records()), date(2027, 1, 16)) == 2
    assert not second.device.stored("save/") and "theme" not in second.settings.chosen()


@pytest.mark.parametrize("fixture", ["store-v1.json", "store-v2.json"])
@in_skipping_loop
async def test_what_earlier_releases_stored_travels_whole_and_is_never_stored_twice(wire, fixture):
    first = await joined(wire, device=Device(values=stored(fixture)))
    await first.adoption().adopt()
    await wait(10)
    second = await second_device(first, wire)
    assert await count(first) > 1 and await shown(second) == await shown(first)
    games, names = first.device.stored("game/"), on_server(first, wire)
    for tab in (first, second):
        tab.sync.now(compare=True)
        await settle()
    assert (first.device.stored("game/"), on_server(first, wire)) == (games, names)


@ON_SQLITE
@in_skipping_loop
async def test_a_game_is_sent_within_ten_seconds_and_no_move_sends_anything(wire):
    tab = await joined(wire)
    await play(tab)
    await tab.new_game()
    await tab.get_under_way()
    await wait(10)
    assert len(on_server(tab, wire)) == 1
    wire.calls.clear()
    for _ in range(8):
        tab.flag()
        await wait(10)
    assert wire.calls == []


@ON_SQLITE
@in_skipping_loop
async def test_offline_it_waits_and_then_goes_by_itself_to_a_device_left_open(wire):
    first = await joined(wire)
    second = await second_device(first, wire)
    wire.drop = ("",)
    await play(first)
    await wait(600)
    assert first.sync.status == "offline" and len(wire.calls) < 200
    wire.drop = ()
    await wait(40)
    assert first.sync.status == "done" and await count(second) == 1


@ON_SQLITE
@in_skipping_loop
async def test_a_deletion_and_its_undoing_reach_the_other_device(wire):
    first = await joined(wire)
    await play(first)
    await play(first, "lose")
    await wait(10)
    second = await second_device(first, wire)
    won = (await second.history.records())[0]
    await second.history.delete(won)
    await wait(30)
    summary = await first.summary(CASUAL.mode)
    assert (summary.played, summary.won, summary.best) == (1, 0, [])
    await second.history.undo_deletion(won)
    await wait(30)
    assert await count(first) == 2 and await shown(first) == await shown(second)


@in_skipping_loop
async def test_a_first_sync_shows_progress_and_goes_on_from_where_it_was_cut_off(wire):
    first = await online(await long_history(450), wire)
    steps = []
    first.sync.changed.connect(lambda: steps.append(first.sync.progress))
    wire.lose, wire.spared = ("sync/records",), 8
    await first.entrance().join("Ada", "UTC")
    first.connection.set_visible(False)
    await wait(2)
    assert 0 < len(on_server(first, wire)) < 450 and ("sending", 16, 450) in steps
    wire.lose = ()
    first = await first.reload()
    first.sync.now()
    await settle()
    assert len(on_server(first, wire)) == 450

    wire.drop, wire.spared = ("sync/records",), 4
    second = await second_device(first, wire)
    taken = await count(second)
    assert 0 < taken < 450
    wire.drop, second, steps = (), await second.reload(), []
    second.sync.changed.connect(lambda: steps.append(second.sync.progress))
    second.sync.now()
    await settle()
    assert steps[0] == ("taking", 100, 450 - taken) and await shown(second) == await shown(first)


@ON_SQLITE
@in_skipping_loop
async def test_a_game_that_ends_during_a_first_sync_does_not_wait_for_the_rest(wire):
    tab = await online(await long_history(900), wire, setup=CASUAL)
    # The device's clock stands still, so sync keeps to the pace of a game in play.
    await tab.get_under_way()
    await tab.entrance().join("Ada", "UTC")
    while not (tab.sync.progress and tab.sync.progress.doing == "sending"):
        await asyncio.sleep(0.1)
    tab.act("open", tab.mines[0])
    await asyncio.sleep(3)
    assert tab.sync.progress.doing == "sending"
    assert any(tab.play.id in name for name in on_server(tab, wire))
    tab.platform.wait(60_000)
    await wait(10)
    assert len(on_server(tab, wire)) == 901


@ON_SQLITE
@in_skipping_loop
async def test_a_later_sync_costs_the_same_however_long_the_history(wire):
    costs = []
    for games in (10, 1000):
        tab = await joined(wire, f"{games} games", await long_history(games))
        await wait(10)
        await play(tab)
        tab.connection.set_visible(False)
        tab.database.values_read = wire.bytes = 0
        wire.calls.clear()
        tab.sync.now()
        await settle()
        costs.append((list(wire.calls), tab.database.values_read, wire.bytes))
    (calls, read, sent), (long_calls, long_read, long_sent) = costs
    assert (long_calls, long_read) == (calls, read) and long_sent < 1.3 * sent


@ON_SQLITE
@in_skipping_loop
async def test_each_account_on_a_shared_device_gets_only_its_own_games(wire):
    tab = await joined(wire)
    adas_key = tab.account.key
    wire.drop = ("sync/records",)
    await play(tab)
    tab.account.sign_out()
    wire.drop = ()
    await tab.entrance().join("Bo", "UTC")
    await play(tab, "lose")
    await wait(10)
    bos = on_server(tab, wire)
    tab.account.sign_out()
    await play(tab)
    await tab.entrance().use_key(adas_key)
    await wait(10)
    adas = on_server(tab, wire)
    assert len(adas) == len(bos) == 1 and adas != bos


@ON_SQLITE
@in_skipping_loop
async def test_games_from_a_backup_or_adopted_later_are_sent(wire):
    guest = await (await long_history(30)).tab()
    key = (await joined(wire)).account.key
    tab = await online(Device(), wire)
    await play(tab)
    await tab.entrance().use_key(key)
    await tab.restore(await guest.back_up())
    await wait(10)
    assert len(on_server(tab, wire)) == 30
    await tab.adoption().adopt()
    await wait(10)
    assert len(on_server(tab, wire)) == 31


@ON_SQLITE
@in_skipping_loop
async def test_at_the_quota_the_player_is_told_once_and_nothing_is_lost(start_app):
    wire = Wire(start_app(sync_quota_bytes="20000"))
    tab = await joined(wire, device=await long_history(60))
    await play(tab)
    await wait(60)
    assert (tab.sync.status, tab.notices) == ("full", ["sync.full"])
    assert 10 < len(on_server(tab, wire)) < 60 and await count(tab) == 61
    wire.http = start_app()
    await wait(30)
    assert tab.sync.status == "done" and len(on_server(tab, wire)) == 61


@ON_SQLITE
@in_skipping_loop
async def test_at_the_quota_a_second_device_is_told_too_and_deletions_still_reach_it(start_app):
    wire = Wire(start_app(sync_quota_bytes="20000"))
    first = await joined(wire, device=await long_history(60))
    await wait(60)
    second = await second_device(first, wire)
    await wait(5)
    assert second.sync.status == "full"

    await play(first)
    there = await second.history.records()
    for record in await first.history.records():
        if record.game_id in [each.game_id for each in there[:5]]:
            await first.history.delete(record)
    await wait(45)
    assert await count(second) == len(there) - 5
    assert (first.sync.status, first.notices) == ("full", ["sync.full"])


@ON_SQLITE
@in_skipping_loop
async def test_a_log_too_large_for_the_server_holds_up_nothing(start_app):
    wire, device = Wire(start_app(max_body_bytes="1500")), await long_history(8)
    key = min(device.stored("log/"))
    log = json.loads(device.facts[key])
    log["moves"] += [[10**6 + t * t, "clear", 0, 0] for t in range(2000)]
    device.put({key: json.dumps(log)})
    first = await joined(wire, device=device)
    await wait(10)
    second = await second_device(first, wire)
    assert (await count(second), len(second.device.stored("log/"))) == (8, 7)


@in_skipping_loop
async def test_the_switch_stops_every_device_and_turning_it_on_sends_all_again(wire):
    first = await joined(wire)
    second = await second_device(first, wire)
    await play(second)
    await wait(5)
    await first.account.switch_sync(False)
    await play(second)
    await wait(60)
    assert not second.sync.on and (await count(first), await count(second)) == (0, 2)
    await first.account.switch_sync(True)
    await settle()
    assert on_server(first, wire) == []
    await wait(45)
    assert await shown(first) == await shown(second) and await count(first) == 2


@ON_SQLITE
@in_skipping_loop
async def test_a_server_restored_from_a_backup_gets_its_lost_games_back(wire, tmp_path):
    first = await joined(wire)
    await play(first)
    await wait(10)
    with closing(sqlite3.connect(tmp_path / "server.sqlite3")) as database, database:
        database.execute("DELETE FROM synced_records")
    second = await second_device(first, wire)
    await play(second)
    await wait(60)
    assert await count(second) == 2 and await shown(first) == await shown(second)


@ON_SQLITE
@in_skipping_loop
async def test_a_daily_solved_with_a_mine_hit_is_the_same_game_on_another_device(wire):
    first = await joined(wire)
    await play(first, "lose", daily_setup("2027-01-15"))
    await wait(10)
    second = await second_device(first, wire)
    game = await second.latest_game()
    assert (game.record.mines_hit, game.log.tally().time_ms) == (1, game.record.time_ms)
    assert await shown(second) == await shown(first)


@ON_SQLITE
@in_skipping_loop
async def test_records_of_a_later_release_are_left_on_the_server(wire):
    first = await joined(wire)
    later = [{"drill/1": "{}"}, {"game/expert/1": '{"version":99}'}, {"save/expert/1/game": "{}"}]
    later += [{"owner/000009/x": '{"from":"","to":"x","games":[]}'}, {"unsent/1/back": "{}"}]
    await ServerCopy(first.account, first.account.player).add(later)
    await play(first)
    await wait(10)
    second = await second_device(first, wire)
    assert {key.partition("/")[0] for key in second.device.facts} == {"game", "log", "sync"}
    assert await count(second) == 1 and second.sync.status == "skipped"


@ON_SQLITE
@in_skipping_loop
async def test_someone_who_joined_before_there_was_sync_is_told_of_it_once(wire):
    device = (await joined(wire)).device
    profile = json.loads(device.preferences["minesweeper.profile"])
    del profile["player"]["sync"], profile["at"], profile["refusal"]
    upgraded = device.another()
    upgraded.preferences |= {
        KEY: device.preferences[KEY],
        "minesweeper.profile": json.dumps(profile),
    }
    assert (await online(upgraded, wire)).notices == ["sync.begun"]
    assert (await online(upgraded, wire)).notices == []


@in_skipping_loop
async def test_a_site_without_an_api_stores_nothing_for_sync():
    tab = await Device().tab()
    await play(tab)
    assert {key.partition("/")[0] for key in tab.device.facts} == {"game", "log"}
