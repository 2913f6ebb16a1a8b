"""Replay files into the history, and games out of it."""

import asyncio
import csv
import json
from datetime import UTC, datetime

import pytest

from engine import LEVELS, Move, Spec, generate
from engine.formats import read, write_evf, write_mbf
from engine.formats.limits import MAX_MOVES
from engine.slices import finish
from tests.ui.fakes import Device, FakeFile, in_loop, settle, started
from tests.ui.logs import BOARD, won_log
from ui.game.boards.daily import daily_setup
from ui.game.boards.setup import Setup
from ui.records.history.spreadsheet import history_csv
from ui.records.replays.replay_files import as_evf
from ui.records.replays.replay_import import ImportReport

JUNE_2021 = int(datetime(2021, 6, 1, tzinfo=UTC).timestamp() * 1000)


def evf(number=0, name="game.evf", modified=0, **facts):
    log = won_log(generate(LEVELS["beginner"], bytes([number] * 32), 4, 4))
    return FakeFile(write_evf(log.board, log.moves, **facts), name, modified)


def real(path):
    return FakeFile(path.read_bytes(), path.name)


def outcome(report):
    return report.added, report.known, [(name, reason.key) for name, reason in report.refused]


@in_loop
async def test_a_game_keeps_its_file_s_date_player_and_level_and_counts_for_nothing_of_one_s_own():
    tab = await Device().tab()
    await tab.import_replays(evf(player=" Kamil ", started_at_ms=JUNE_2021, no_guess=True))
    [record] = await tab.history.records()
    assert (record.ended - record.time_ms, record.name) == (JUNE_2021, "Kamil")
    assert record.level == "beginner-noguess"
    assert (await tab.summary("imported")).played == 0
    assert (await tab.figures()).summary(record.played_by, record.level).best == [record]


@pytest.mark.parametrize("modified", [JUNE_2021, 0, 2 * 10**12])
@in_loop
async def test_a_game_without_a_date_takes_its_file_s_unless_that_cannot_be(modified):
    tab = await Device().tab()
    await tab.import_replays(evf(modified=modified))
    [record] = await tab.history.records()
    assert record.ended == (modified if modified == JUNE_2021 else tab.platform.wall())


@in_loop
async def test_the_report_accounts_for_every_file():
    tab = await Device().tab()
    files = [
        *(evf(1), evf(2), evf(1, "copy.evf")),
        *(FakeFile(write_mbf(BOARD), name) for name in ("a.mbf", "b.mbf")),
        *(FakeFile(b"hello", "notes.txt"), FakeFile(bytes(9_000_000), "big.avf")),
        FakeFile(await tab.back_up(), "backup.jsonl.gz"),
    ]
    report = await tab.import_replays(*files)
    refused = [
        ("notes.txt", "file.unknown_format"),
        ("big.avf", "file.too_large"),
        ("backup.jsonl.gz", "file.backup"),
    ]
    assert outcome(report) == (2, 1, refused)
    assert [(name, game.log.board) for name, game in report.boards] == [
        ("a.mbf", BOARD),
        ("b.mbf", BOARD),
    ]
    assert (report.files_read, report.only_game) == (len(files), None)
    assert (await tab.import_replays(evf(1))).only_game[0] == "game.evf"


@in_loop
async def test_a_file_that_cannot_be_read_does_not_stop_the_others():
    class Vanished(FakeFile):
        async def read(self, start, end):
            raise OSError

    tab = await Device().tab()
    report = await tab.import_replays(Vanished(b"x", "gone.avf"), evf())
    assert outcome(report) == (1, 0, [("gone.avf", "file.unreadable")])


@in_loop
async def test_full_storage_stops_an_import_and_is_not_counted_as_added():
    tab = await Device().tab()
    tab.database.writes_fail = True
    report = await tab.import_replays(evf(1, "a.evf"), evf(2))
    assert (outcome(report), report.files_read) == ((0, 0, [("a.evf", "file.not_stored")]), 1)
    tab.database.writes_fail = False
    assert outcome(await tab.import_replays(evf(1), evf(2))) == (2, 0, [])


@pytest.mark.parametrize("turns", range(1, 40, 3))
@in_loop
async def test_whenever_an_import_is_cancelled_its_report_matches_the_history(turns):
    tab, report = await Device().tab(), ImportReport()
    files = [evf(number) for number in range(10)]
    work = asyncio.ensure_future(tab.replay_importer().bring_in(files, report, lambda: None))
    for _ in range(turns):
        await asyncio.sleep(0)
    work.cancel()
    await settle()
    assert report.added == len(await tab.history.records()) < len(files)
    assert outcome(await tab.import_replays(*files)) == (10 - report.added, report.added, [])


@in_loop
async def test_a_file_is_one_game_after_joining_in_two_tabs_and_on_two_devices():
    device = Device()
    one, other, elsewhere = await device.tab(), await device.tab(), await device.another().tab()
    await elsewhere.import_replays(evf(modified=JUNE_2021))
    await asyncio.gather(
        *(t.replay_importer().bring_in([evf()], ImportReport(), int) for t in (one, other))
    )
    await one.restore(await elsewhere.back_up())
    assert len(await one.history.records()) == 1

    one.handover.promise("guest", "ada")
    one.players.switch_to("ada")
    assert outcome(await one.import_replays(evf())) == (0, 1, [])
    assert len(await one.history.records()) == 1


@in_loop
async def test_games_are_deleted_together_and_come_back_by_undo_or_by_their_files():
    tab, files = await Device().tab(), [evf(number) for number in range(3)]
    await tab.import_replays(*files)
    records = await tab.history.records()
    await tab.history.delete(*records[:2])
    assert await tab.history.records() == records[2:]
    assert await tab.history.deleted_records() == records[:2]
    assert await tab.history.undo_deletion(*records)
    assert await tab.history.records() == records
    await tab.history.delete(*records)
    assert outcome(await tab.import_replays(files[0])) == (1, 0, [])
    assert len(await tab.history.records()) == 1


@in_loop
async def test_an_erased_file_can_be_imported_again_and_is_then_one_game():
    tab = await Device().tab()
    for _ in range(3):
        assert outcome(await tab.import_replays(evf())) == (1, 0, [])
        assert outcome(await tab.import_replays(evf())) == (0, 1, [])
        [record] = await tab.history.records()
        await tab.history.delete(record)
        await tab.history.erase(record)
        assert tab.device.stored("game/") == {}


@in_loop
async def test_a_file_that_an_earlier_release_dated_wrongly_is_mended_by_importing_it_again():
    old = await Device().tab()
    await old.import_replays(evf())
    values = {
        key: json.dumps(json.loads(text) | {"version": 2, "player": ""})
        if key.startswith("game/")
        else text
        for key, text in old.device.facts.items()
        if not key.startswith("begun/")
    }
    tab = await Device(values=values).tab()
    assert outcome(await tab.import_replays(evf(started_at_ms=JUNE_2021))) == (0, 1, [])
    assert [r.ended - r.time_ms for r in await tab.history.records()] == [JUNE_2021]


@in_loop
async def test_a_real_file_has_the_same_numbers_when_opened_when_reopened_and_in_the_csv(
    shared_data,
):
    for folder in ("replays", "clone-replays"):
        for name in json.loads((shared_data / folder / "expected.json").read_text()):
            tab, file = await Device().tab(), real(shared_data / folder / name)
            replay = read(await file.read(0, file.size), name)
            _, opened = (await tab.import_replays(file)).only_game
            if not replay.moves:
                continue
            reopened = await tab.latest_game()
            numbers = reopened.log.tally(reopened.trace.misses)
            pieces = []
            finish(history_csv([reopened.record], {}, pieces.append))
            text = b"".join(pieces).decode("utf-8-sig")
            [row] = csv.DictReader(text.splitlines())
            assert reopened == opened, name
            assert numbers.left.total == int(row["left"]) == replay.left, name
            assert numbers.efficiency == reopened.record.efficiency, name
            if name == "rmv-beginner-01.rmv":
                assert (row["left"], round(numbers.efficiency, 2)) == ("19", 0.53)


@in_loop
async def test_an_exported_file_carries_the_date_the_player_and_the_pointer(shared_data):
    tab = await Device().tab()
    _, game = (await tab.import_replays(real(shared_data / "replays/avf-expert-01.avf"))).only_game
    other = await Device().tab()
    _, again = (await other.import_replays(FakeFile(as_evf(game, "Işık"), "a.evf"))).only_game
    assert (again.record.name, again.record.ended) == ("Işık", game.record.ended)
    assert again.trace.length == pytest.approx(game.trace.length, rel=0.01)


@in_loop
async def test_an_export_that_lost_some_wasted_clicks_is_still_the_same_game(shared_data):
    tab = await Device().tab()
    _, game = (
        await tab.import_replays(real(shared_data / "replays/rmv-beginner-03.rmv"))
    ).only_game
    report = await tab.import_replays(FakeFile(as_evf(game, ""), "a.evf"))
    assert report.only_game[1].log != game.log and outcome(report) == (0, 1, [])


@pytest.mark.parametrize(
    ("setup", "no_guess"),
    [
        (Setup(LEVELS["beginner"]), False),
        (Setup(Spec(9, 9, 10, no_guess=True)), True),
        (daily_setup("2027-01-15"), True),
    ],
)
@in_loop
async def test_one_s_own_game_is_exported_with_its_date_its_player_and_its_mode(setup, no_guess):
    tab = await Device().tab(setup)
    tab.act("open", setup.start or (4, 4))
    await settle()
    await tab.win(ms_a_move=250)
    game = await tab.latest_game()
    replay = read(as_evf(game, "Ada"))
    assert (replay.player, replay.no_guess) == ("Ada", no_guess)
    assert replay.started.timestamp() * 1000 == tab.platform.wall() - game.record.time_ms


@in_loop
async def test_importing_one_s_own_exported_game_leaves_its_best_time_standing():
    _, tab = await started(Setup(LEVELS["beginner"]))
    await tab.win(ms_a_move=250)
    game = await tab.latest_game()
    await tab.import_replays(FakeFile(as_evf(game, "Ada"), "mine.evf"))
    assert (await tab.summary("beginner")).best == [game.record]


@pytest.mark.slow
@in_loop
async def test_the_longest_game_is_imported_reopened_and_exported_whole():
    board = generate(Spec(100, 100, 2000), bytes(32), 4, 4)
    mine = board.grid.cells(board.mine_mask)[-1]
    marks = (Move(t, "flag" if t % 2 else "clear", *mine) for t in range(1, MAX_MOVES))
    moves = (Move(0, "open", 4, 4), *marks)
    tab = await Device().tab()
    await tab.import_replays(FakeFile(write_evf(board, moves), "long.evf"))
    game = await tab.latest_game()
    assert game.log.is_large and read(as_evf(game, "")).moves == moves
