"""Figures come from the facts alone, and the packs only make reading those quick."""

import asyncio

import pytest

from tests.ui.fakes import BEGINNER, Device, in_loop, settle
from tests.ui.model import Figures
from tests.ui.records.backup.test_backup import many_games
from tests.ui.records.statistics.test_statistics import win_one
from ui.records.merging.merge import Merger
from ui.records.statistics.figures import MOST_COLUMNS, Series


@in_loop
async def test_a_long_streak_after_an_abandoned_game_is_the_same_however_often_it_is_looked_at():
    tab = await Device().tab(BEGINNER)
    await tab.get_under_way()
    await tab.new_game()
    for wins in range(1, 67):
        await win_one(tab)
        if wins % 11 == 0:
            await tab.back_up()
            tab = await tab.reload() if wins % 2 else tab
            summary = await tab.summary("beginner")
            assert (summary.streak, summary.longest_streak, summary.abandoned) == (wins, wins, 1)


@pytest.mark.parametrize("way", ["read before", "imported", "migrated"])
@in_loop
async def test_after_a_load_few_values_are_read_however_many_games_there_are(way):
    games = many_games(1000)
    tab = await Device().put(games).tab()
    if way == "read before":
        await tab.figures()
    elif way == "imported":
        backup, tab = await tab.back_up(), await Device().tab()
        await tab.restore(backup)
    else:
        old = {
            key: text.replace('"version":4', '"version":3,"player":""')
            for key, text in games.items()
        }
        tab = await Device(values=old).tab()
    tab = await tab.reload()
    tab.database.values_read = 0
    assert (await tab.summary()).played == 1000 and tab.database.values_read < 10


@in_loop
async def test_packs_give_the_same_figures_as_the_facts_of_every_kind():
    tab = await Device().tab(BEGINNER)
    for number in range(180):
        await tab.get_under_way(number)
        await (tab.win, tab.lose, tab.new_game)[number % 3]()
        if number % 30 == 2:
            tab.switcher.undo_new_game()
        await tab.new_game()
    await tab.judgements.fill_in(await tab.history.records())
    unpacked = Device().put(tab.device.facts)
    first, second = [await (await unpacked.tab()).summary("beginner") for _ in range(2)]
    assert {key.split("/")[2] for key in unpacked.stored("packed/")} == {
        "game",
        "judged",
        "replaced",
    }
    assert (Figures.of(second), second.losses) == (Figures.of(first), first.losses)
    assert (second.played, second.abandoned, second.losses["unknown"]) == (120, 60, 0)


@pytest.mark.parametrize("damage", ["{", "[]", "[[],[[1]]]", '[["game/expert/x"],[[1]]]', None])
@in_loop
async def test_a_pack_that_is_damaged_or_missing_changes_no_figure(damage):
    tab = await Device().put(many_games(100)).tab()
    before = Figures.of(await tab.summary())
    [name] = tab.device.stored("packed/")
    del tab.device.values[tab.device.folder + name]
    tab.device.put({name + "0": damage} if damage else {})
    assert Figures.of(await (await tab.reload()).summary()) == before
    assert [*tab.device.stored("packed/")] == [name]


@in_loop
async def test_facts_that_come_or_go_behind_the_packs_back_are_noticed():
    games = many_games(101)
    *_, last, _ = games
    tab = await Device().put({key: text for key, text in games.items() if key != last}).tab()
    await tab.figures()
    first = next(iter(games))
    del tab.device.put({last: games[last]}).values[tab.device.folder + first]
    for each in (tab, await tab.reload()):
        assert [record.ended for record in await each.history.records()] == [*range(1, 101)]


@pytest.mark.parametrize("turns", range(0, 40, 2))
@in_loop
async def test_an_erasure_and_an_older_game_that_arrive_during_a_reading_hide_nothing(turns):
    older, log, *rest = many_games(61).items()
    tab = await Device().put(dict(rest)).tab()
    reading = asyncio.ensure_future(tab.history.records())
    for _ in range(turns):
        await asyncio.sleep(0)
    await Merger(tab.history.player, tab.platform).take(
        [{f"erased/{5:019}": "expert"}, dict([older, log])]
    )
    await reading
    for each in (tab, await tab.reload()):
        assert len(await each.history.records()) == 60


@in_loop
async def test_storage_that_refuses_a_pack_costs_only_time():
    tab = await Device().put(many_games(100)).tab()
    tab.database.writes_fail = True
    assert (await tab.summary()).played == 100 and not tab.players.busy


@in_loop
async def test_a_game_s_end_is_stored_and_shown_before_any_history_is_read():
    tab = await Device().put(many_games(100)).tab()
    await tab.get_under_way()
    tab.database.values_read, read_by_then = 0, []
    tab.recorder.finished.connect(lambda *_: read_by_then.append(tab.database.values_read))
    await tab.win()
    await settle()
    assert read_by_then == [0] and tab.results[0].new_best


@pytest.mark.parametrize("count", [1, MOST_COLUMNS, MOST_COLUMNS + 1, 50_000])
def test_a_series_has_few_columns_that_keep_its_extremes_and_its_trend(count):
    series = Series([], range(count))
    assert len(series.lows) == len(series.trend) <= MOST_COLUMNS
    assert (series.lows[0], series.highs[-1]) == (0, count - 1)
    assert series.trend == sorted(series.trend) and series.trend[-1] >= count - 100
