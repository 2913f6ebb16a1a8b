"""A set with thousands of games that are not kept."""

import asyncio

from engine import Move
from engine.formats import write_evf
from tests.engine.formats.samples import evf4, evfs
from tests.ui.fakes import Device, FakeFile, in_loop
from tests.ui.logs import BOARD
from ui.records.replays.replay_import import ImportReport

NO_MOVES = write_evf(BOARD, [])


@in_loop
async def test_each_set_is_named_once_for_each_outcome_and_the_rest_are_counted():
    tab = await Device().tab()
    data = evfs(*[NO_MOVES, b"\4", b"junk"] * 1000, evf4())
    report = await tab.import_replays(FakeFile(data, "a.evfs"), FakeFile(data, "b.evfs"))
    assert [(name, reason.key) for name, reason in report.refused] == [
        (name, key)
        for name in ("a.evfs", "b.evfs")
        for key in ("file.cut_off", "file.unknown_format")
    ]
    assert [name for name, _ in report.boards] == ["a.evfs", "b.evfs"]
    assert (report.unlisted_refusals, report.unlisted_boards) == (3996, 1998)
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
        files, report, lambda: told.append((report.files_read, report.added))
    )
    assert told == [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3)]
