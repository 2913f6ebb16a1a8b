"""The daily board: first tries, and days in a row."""

from datetime import date

import pytest

from tests.ui.fakes import Device, in_loop
from ui.game.boards.daily import daily_setup
from ui.game.boards.setup import Setup
from ui.records.statistics.daily_calendar import days_in_a_row, how_solved, solved_days, weeks_of
from ui.result.remarks import remark_on

TODAY = date(2027, 1, 15)
DAY_MS = 86_400_000


async def solve(tab, day=TODAY):
    await tab.go_to(daily_setup(str(day)))
    await tab.get_under_way(seconds=20)
    await tab.win()
    remark = remark_on(tab.results[-1], str)
    return remark.key if remark else "result.new_best" * tab.results[-1].new_best


async def calendar(tab):
    solved = solved_days(await tab.history.records("daily"))
    today = tab.platform.day_of(tab.platform.wall())
    return {day[-2:]: how_solved(r) for day, r in solved.items()}, days_in_a_row(solved, today)


def test_a_month_is_laid_out_in_weeks_from_monday():
    weeks = weeks_of(date(2028, 2, 10))
    assert weeks[0][:2] == [None, date(2028, 2, 1)] and weeks[-1][1:3] == [date(2028, 2, 29), None]


@in_loop
async def test_a_first_try_is_timed_and_playing_it_again_takes_nothing_from_it():
    tab = await Device().tab(daily_setup(str(TODAY)))
    # Only looking at the opening is not a try.
    await tab.new_game()
    assert [await solve(tab), await solve(tab)] == ["result.new_best", "result.second_try"]
    summary = await tab.summary("daily")
    assert (await calendar(tab), len(summary.best), summary.streak) == (
        ({"15": "solved"}, 1),
        1,
        1,
    )


@pytest.mark.parametrize("first_try", ["replaced", "one move", "hint", "a mine", "as a link"])
@in_loop
async def test_a_board_once_begun_has_been_seen(first_try):
    setup = daily_setup(str(TODAY))
    as_link = Setup(setup.spec, "link", setup.seed, start=setup.start)
    tab = await Device().tab(as_link if first_try == "as a link" else setup)
    if first_try == "hint":
        tab.session.assist()
    else:
        tab.flag(1 if first_try == "one move" else 10)
    if first_try == "a mine":
        tab.act("open", tab.mines[0])
    await tab.new_game()
    assert await solve(await tab.reload()) == "result.second_try"
    assert await calendar(tab) == ({"15": "second_try"}, 1)
    assert (await tab.summary("daily")).best == []


@pytest.mark.parametrize(("hint", "how"), [(False, "second_try"), (True, "helped")])
@in_loop
async def test_a_retry_is_a_second_try_and_is_helped_only_by_a_hint(hint, how):
    tab = await Device().tab(daily_setup(str(TODAY)))
    tab.act("open", tab.mines[0])
    tab.switcher.retry()
    if hint:
        tab.session.assist()
    await tab.win()
    assert await calendar(tab) == ({"15": how}, 1)


@in_loop
async def test_a_first_try_brought_back_after_a_look_at_the_mines_is_not_timed():
    tab = await Device().tab(daily_setup(str(TODAY)))
    first = await tab.get_under_way()
    await tab.new_game()
    await tab.go_to(first.setup)
    await tab.lose()
    await tab.switcher.bring_back(first.setup, first.id)
    assert await solve(tab) == "result.second_try"


@in_loop
async def test_only_a_board_solved_on_its_day_adds_to_the_days_in_a_row():
    tab = await Device().tab()
    remarks = [await solve(tab, TODAY.replace(day=day)) for day in (15, 14, 16)]
    assert remarks == ["result.new_best", "result.caught_up", "result.early"]
    assert await calendar(tab) == ({"14": "caught_up", "15": "solved", "16": "early"}, 1)
    assert (await tab.summary("daily")).streak == 1

    tab.platform.wait(DAY_MS)
    assert (await calendar(tab))[1] == 1
    await solve(tab, TODAY.replace(day=16))
    assert await calendar(tab) == ({"14": "caught_up", "15": "solved", "16": "second_try"}, 2)
    tab.platform.wait(2 * DAY_MS)
    assert (await calendar(tab))[1] == 0


@in_loop
async def test_giving_up_a_second_try_ends_no_streak():
    tab = await Device().tab()
    await solve(tab)
    await tab.go_to(daily_setup(str(TODAY)))
    await tab.get_under_way()
    await tab.new_game()
    summary = await tab.summary("daily")
    assert (summary.streak, summary.abandoned) == (1, 1)


@pytest.mark.parametrize(
    ("first", "remark"), [("bob", "new_best"), ("guest", "new_best"), ("ada", "second_try")]
)
@in_loop
async def test_only_the_player_s_own_try_counts_against_them(first, remark):
    tab = await Device().tab()
    tab.players.switch_to(first)
    await tab.go_to(daily_setup(str(TODAY)))
    tab.flag()
    await tab.new_game()
    tab.players.switch_to("ada")
    assert await solve(tab) == f"result.{remark}"


@pytest.mark.parametrize(("is_paused", "how"), [(False, "solved"), (True, "caught_up")])
@in_loop
async def test_a_solve_counts_through_midnight_unless_it_was_left(is_paused, how):
    tab = await Device().tab(daily_setup(str(TODAY)))
    tab.platform.wait(DAY_MS - tab.platform.wall() % DAY_MS - 30_000)
    await tab.get_under_way()
    if is_paused:
        tab.session.toggle_pause()
    tab.platform.wait(60_000)
    tab.session.resume()
    await tab.win()
    assert await calendar(tab) == ({"15": how}, 0 if is_paused else 1)
