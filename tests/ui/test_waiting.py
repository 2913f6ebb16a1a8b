"""What waits for the player, and what a solved daily board says."""

import asyncio
from contextlib import asynccontextmanager, nullcontext
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.ui.fakes import BEGINNER, Device, FakePlatform, english, in_skipping_loop, settle
from ui.game.boards.daily import daily_setup
from ui.kit.tasks import spawn
from ui.records.statistics.daily_standing import minutes_to_next_board
from ui.result.daily_news import next_board
from ui.result.remarks import penalty
from ui.waiting import room_for_tiles

TODAY = date(2027, 1, 15)
DAY_MS = 86_400_000


async def a_moment():
    await asyncio.sleep(3)


@asynccontextmanager
async def following(tab):
    """`settle` would wait for ever inside this."""
    task = spawn(tab.waiting.follow())
    await a_moment()
    yield tab.waiting
    task.cancel()


async def solve(tab, day=TODAY, seconds=20, mines=0, helped=False):
    tab.switcher.switch(daily_setup(str(day)))
    await a_moment()
    tab.flag()
    tab.platform.wait(seconds * 1000)
    if helped:
        tab.session.assist()
    for mine in tab.mines[:mines]:
        tab.act("open", mine)
    for cell in tab.play.game.grid.cells(tab.play.game.board.safe):
        tab.act("open", cell)
    await a_moment()


@in_skipping_loop
async def test_the_streak_waits_the_next_morning_and_is_gone_after_a_missed_day():
    tab = await Device().tab(BEGINNER)
    async with following(tab) as waiting:
        assert waiting.offers_daily and (waiting.daily.streak, waiting.daily.todays) == (0, None)
        await solve(tab, mines=2)
        assert waiting.daily.streak == 1 and waiting.daily.todays and not waiting.offers_daily
        for streak in (1, 0):
            tab.platform.wait(DAY_MS)
            await a_moment()
            assert (waiting.daily.streak, waiting.daily.todays) == (streak, None)
            assert waiting.offers_daily
        assert [*waiting.daily.week().values()] == [None] * 4 + ["solved", None, None]


@in_skipping_loop
async def test_it_follows_another_tab_and_a_deleted_game():
    device = Device()
    tab, other = await device.tab(BEGINNER), await device.tab(BEGINNER)
    async with following(tab) as waiting:
        await solve(other)
        assert waiting.daily.streak == 1
        await tab.history.delete(waiting.daily.todays)
        await a_moment()
        assert waiting.daily.streak == 0


@in_skipping_loop
async def test_unreadable_storage_shows_no_lost_streak():
    tab = await Device().tab(BEGINNER)
    tab.database.reads_fail = True
    async with following(tab) as waiting:
        assert waiting.daily is None and not waiting.offers_daily


@in_skipping_loop
async def test_a_mistake_waits_to_be_trained_but_is_not_looked_for_during_a_game():
    tab = await Device().tab(BEGINNER._replace(spec=daily_setup(str(TODAY)).spec))
    tab.result_report(str, nullcontext)
    await tab.get_under_way()
    await tab.lose()
    await tab.new_game()
    await tab.get_under_way()
    async with following(tab) as waiting:
        assert waiting.training == 0 and not waiting.is_between_games
        tab.session.toggle_pause()
        await a_moment()
        assert waiting.training == 1
        await solve(tab, mines=1)
        await a_moment()
        assert waiting.training == 2


@in_skipping_loop
async def test_a_game_that_is_not_being_played_today_hides_nothing():
    tab = await Device().tab(daily_setup(str(TODAY - timedelta(days=1))))
    async with following(tab) as waiting:
        assert waiting.is_between_games and waiting.offers_daily
        tab.flag()
        for is_left in (False, True):
            if is_left:
                tab.session.hidden()
            assert not waiting.is_between_games
            tab.platform.wait(DAY_MS)
            await a_moment()
            assert waiting.is_between_games == is_left


@in_skipping_loop
async def test_only_the_first_solve_on_its_day_is_an_event():
    tab, events = await Device().tab(BEGINNER), []
    report = tab.result_report(str, nullcontext)
    report.celebrated.connect(lambda: events.append(report.daily.record.day))
    async with following(tab):
        await solve(tab, mines=1)
        assert english().say(penalty(report.ending.record)) == "1 mine added 30 s"
        await solve(tab, seconds=1)
        await solve(tab, TODAY - timedelta(days=1))
        assert report.daily.standing.streak == 1
        tab.platform.wait(DAY_MS)
        await solve(tab, TODAY + timedelta(days=1))
        assert events == ["2027-01-15", "2027-01-16"] and report.daily.standing.streak == 2
    await settle()


@in_skipping_loop
async def test_a_time_is_compared_with_the_fair_solves_of_its_own_weekday():
    tab = await Device().tab(BEGINNER)
    report = tab.result_report(str, nullcontext)

    async def compared(days_back, seconds, **how):
        await solve(tab, TODAY - timedelta(days=days_back), seconds, **how)
        words = report.daily.comparison(lambda ms: f"{ms // 1000} s", "Friday")
        return words and english().say(words)

    async with following(tab):
        await compared(1, 5)
        assert await compared(7, 5, helped=True) is None
        assert await compared(14, 100) == "Your first Friday board."
        assert await compared(21, 110, mines=1) == "40 s slower than your usual Friday."
        assert await compared(28, 120) == "About your usual Friday time."
        assert await compared(35, 105) == "15 s faster than your usual Friday."
        assert await compared(0, 90) == "Your best Friday yet, by 10 s."


@pytest.mark.parametrize(
    ("now", "words"),
    [
        ("2027-01-15T00:00:00", "24 h 0 min"),
        ("2027-01-15T23:59:30", "1 min"),
        ("2027-03-28T00:30:00", "22 h 30 min"),
        ("2027-10-31T00:30:00", "24 h 30 min"),
    ],
)
def test_the_next_board_comes_at_the_device_s_midnight_whatever_the_clocks_do(now, words):
    zone, time = ZoneInfo("Europe/Berlin"), FakePlatform()
    time.wall_ms = int(datetime.fromisoformat(now).replace(tzinfo=zone).timestamp() * 1000)
    time.day_of = lambda wall: datetime.fromtimestamp(wall / 1000, zone).date()
    assert english().say(next_board(minutes_to_next_board(time))) == f"Next board in {words}."


def test_the_tiles_go_above_the_board_where_they_fit_and_never_over_it():
    rooms = [room_for_tiles(*gaps) for gaps in ((100, 200), (20, 200), (20, 60))]
    assert rooms == ["above", "below", "none"]
