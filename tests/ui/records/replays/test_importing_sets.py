"""A set with thousands of games that are not kept."""

import asyncio

from bundle.catalogs import catalogs
from engine import Move
from engine.formats import write_evf
from tests.engine.formats.samples import evf4, evfs
from tests.ui.fakes import Device, FakeFile, in_loop, translator
from tests.ui.logs import BOARD
from ui.records.replays.replay_import import ImportReport

NO_MOVES = write_evf(BOARD, [])


def said(report):
    t = translator(catalogs()["en"], "{:,}".format)
    return [t.say(reason) for _, reason in report.refused]


@in_loop
async def test_a_bad_game_or_a_broken_end_is_not_blamed_on_the_whole_set():
    tab, game = await Device().tab(), evf4()
    report = await tab.import_replays(FakeFile(evfs(game, game[:-9], b"\5", game)[:-9], "a.evfs"))
    assert said(report) == [
        "Game 2 of 3 was left out. The data is damaged.",
        "Game 3 of 3 was left out. EVF version 5 is not supported.",
        "The file is damaged or cut off after game 3, so any later games are missing.",
    ]
    assert report.added == 1
    alone = await tab.import_replays(FakeFile(evfs(game[:-9]), "b.evfs"))
    assert said(alone) == ["The EVF file is cut off: it ends too early."]


@in_loop
async def test_each_set_is_named_once_for_each_outcome_and_the_rest_are_counted():
    tab = await Device().tab()
    data = evfs(*[NO_MOVES, b"\4", b"junk"] * 1000, evf4())
    report = await tab.import_replays(FakeFile(data, "a.evfs"), FakeFile(data, "b.evfs"))
    assert (
        said(report)
        == ["2,000 of its 3,001 games were left out, starting with game 2. The data is damaged."]
        * 2
    )
    assert [name for name, _ in report.boards] == ["a.evfs", "b.evfs"]
    assert (report.unlisted_refusals, report.unlisted_boards) == (3998, 1998)
    assert (report.added, report.known) == (1, 1)


@in_loop
async def test_a_set_of_two_boards_does_not_open_as_if_it_held_one():
    tab = await Device().tab()
    assert (await tab.import_replays(FakeFile(evfs(NO_MOVES), "a.evfs"))).only_game
    assert not (await tab.import_replays(FakeFile(evfs(NO_MOVES, NO_MOVES), "a.evfs"))).only_game


@in_loop
async def test_a_set_of_bad_games_can_be_cancelled():
    tab, report = await Device().tab(), ImportReport()
    files = [FakeFile(evfs(*[b"\4"] * 1000), "a.evfs")]
    work = asyncio.ensure_future(tab.replay_importer().bring_in(files, report, lambda: None))
    while not report.refused:
        await asyncio.sleep(0)
    work.cancel()
    await asyncio.wait([work])
    assert report.unlisted_refusals < 999


@in_loop
async def test_a_set_tells_of_its_progress_after_each_game():
    tab, report, told = await Device().tab(), ImportReport(), []
    x, y = BOARD.grid.cells(BOARD.safe)[0]
    marks = BOARD.grid.cells(BOARD.mine_mask)[0]
    logs = ([Move(0, "open", x, y), Move(1000 * n, "flag", *marks)] for n in (1, 2, 3))
    files = [FakeFile(evfs(*(write_evf(BOARD, log) for log in logs)), "a.evfs")]
    await tab.replay_importer().bring_in(
        files, report, lambda: told.append((report.share_done, report.added))
    )
    assert told == [(0, 0), (1 / 3, 1), (2 / 3, 2), (1, 3), (1, 3)]
