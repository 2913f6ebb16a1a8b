import asyncio

from tests.ui.fakes import BEGINNER, in_loop, settle, started
from ui.records.history.browsing import PAGE_SIZE, Browsing
from ui.records.history.listing import Arrangement


async def visit(tab):
    games = Browsing(tab.history, Arrangement())
    await games.read()
    return games


async def with_games(count):
    """One win, and then losses."""
    _, tab = await started(BEGINNER)
    await tab.win()
    for _ in range(count - 1):
        tab.platform.wait(1000)
        await tab.new_game()
        tab.act("tap")
        await settle()
        await tab.lose()
    return tab, await visit(tab)


@in_loop
async def test_a_filter_or_an_order_goes_back_to_the_first_page_and_so_does_a_shorter_list():
    tab, games = await with_games(PAGE_SIZE + 1)
    assert len(games.rows_on_page) == PAGE_SIZE and games.has_next_page
    games.turn_to(1)
    [oldest] = games.rows_on_page
    assert oldest.won and not games.has_next_page
    games.sort_by("date")
    assert games.rows_on_page[0] == oldest
    games.turn_to(1)
    games.filter("outcome", "won")
    assert games.rows_on_page == [oldest]

    games = await visit(tab)
    games.turn_to(1)
    await games.delete(oldest)
    await games.erase(oldest)
    games.start_afresh(in_bin=False)
    await games.read()
    assert (games.page, games.count) == (0, PAGE_SIZE)


@in_loop
async def test_a_deleted_game_keeps_its_row_for_this_visit_alone():
    tab, games = await with_games(3)
    doomed = games.rows_on_page[1]
    await games.delete(doomed)
    await games.read()
    assert (len(games.rows_on_page), games.count, games.deleted_rows) == (3, 2, [doomed])
    assert len((await visit(tab)).rows_on_page) == 2
    await games.undo_deletion(doomed)
    assert (games.count, games.deleted) == (3, set())


@in_loop
async def test_the_bin_lists_all_the_deleted_games_and_is_left_once_it_is_empty():
    _, games = await with_games(3)
    await games.delete(*games.rows_on_page[:2])
    games.filter("outcome", "won")
    games.start_afresh(in_bin=True)
    await games.read()
    restored, erased = games.rows_on_page
    await games.undo_deletion(restored)
    assert games.in_bin and (games.count, games.deleted_rows) == (1, [erased])
    await games.erase(erased)
    games.start_afresh(in_bin=True)
    await games.read()
    assert not games.in_bin and games.count == 2 and restored in games.rows_on_page


@in_loop
async def test_an_undo_that_comes_during_the_deletion_waits_for_it():
    tab, games = await with_games(2)
    rows = games.rows_on_page
    await asyncio.gather(games.delete(*rows), games.undo_deletion(*rows), games.read())
    assert games.count == len(await tab.history.records()) == 2
