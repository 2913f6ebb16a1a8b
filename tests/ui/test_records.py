"""Playback, charts, CSV and backups."""

import csv
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import LEVELS, Game, Move, generate
from tests.ui.fakes import Device, FakePlatform, drain, in_loop
from ui.backup import BackupError, gather, merge, read_backup, write_backup
from ui.charts import MOST_POINTS, line_chart, mean, thinned
from ui.history import record_of
from ui.log import Log
from ui.markup import h, to_html
from ui.replays import reuse
from ui.replays.playback import Playback
from ui.replays.spreadsheet import history_csv
from ui.settings import Settings
from ui.setup import Setup
from ui.statistics import summarise

FIXTURES = Path(__file__).parent.parent / "fixtures"
BACKUP = (FIXTURES / "backup-v1.json").read_bytes()
BOARD = generate(LEVELS["expert"], bytes(32), 4, 4)
SAFE, MINES = BOARD.grid.cells(BOARD.safe), BOARD.grid.cells(BOARD.mine_mask)
STEPS = [
    ("open", 4, 4),
    ("flag", *SAFE[-1]),
    *(("open", *c) for c in SAFE[:200]),
    ("open", *MINES[0]),
]
LOG = Log(BOARD, [Move(index * 100, *step) for index, step in enumerate(STEPS)])


@given(st.lists(st.integers(-5, 25_000), max_size=6))
def test_scrubbing_anywhere_gives_that_position_and_names_every_changed_cell(times):
    playback, grid = Playback(LOG), BOARD.grid
    for time in times:
        before = playback.game
        changed = playback.seek(time)
        expected = Game(BOARD, (move for move in LOG.moves if move.t <= max(0, time)))
        assert (playback.game.view(), playback.game.status) == (expected.view(), expected.status)
        assert all(
            before.face(*cell) == expected.face(*cell) for cell in grid.cells(grid.full & ~changed)
        )


def test_practice_always_starts_from_a_live_position_with_something_open():
    assert reuse.practice(LOG, len(LOG.moves))[1] == LOG.moves[:-1]
    assert reuse.practice(LOG, 0)[1] == [Move(0, "open", 4, 4)]
    [first] = reuse.practice(Log(BOARD, []), 0)[1]
    assert BOARD.number(first.x, first.y) == 0


def test_a_chart_of_ten_thousand_games_has_few_points():
    assert thinned([1, 2, 3], mean) == [1, 2, 3]
    assert len(thinned(range(10_000), mean)) == MOST_POINTS
    assert len(to_html(line_chart("t", range(10_000), str, ("a", "b")), str)) < 4000


def test_markup_keeps_text_as_text():
    html = to_html(h("p.a.b", "<b>&", 0, None, False, title='"><i>', hidden=True, id=None), str)
    assert html == '<p title="&quot;&gt;&lt;i&gt;" hidden="" class="a b">&lt;b&gt;&amp;0</p>'


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =cmd", 'Işık, "x"\ny'])
def test_a_name_stays_text_in_a_spreadsheet(name):
    record = record_of("a", LOG, mode="imported", source="imported", player="", ended=0, name=name)
    data = history_csv([record])
    [row] = csv.DictReader(data.decode("utf-8-sig").splitlines(keepends=True))
    assert data.startswith(b"\xef\xbb\xbf") and row["ended_utc"] == "1970-01-01 00:00:00"
    assert row["name"] == (name if name.startswith("I") else "'" + name)


@in_loop
async def test_the_first_format_s_saved_game_still_opens():
    device = Device()
    device.store.values = json.loads((FIXTURES / "saved-game-v1.json").read_text())
    play = (await device.tab(Setup(LEVELS["beginner"]))).play
    assert (len(play.moves), play.clock.elapsed, play.view) == (3, 4321, (2.0, 3.5, 4.5))
    assert play.game.board == generate(play.setup.spec, play.seed, 4, 4) and play.mines_left == 8


@in_loop
async def test_the_first_format_s_backup_merges_and_twice_is_the_same_as_once():
    device = Device()
    tab = await device.tab(Setup(LEVELS["beginner"]))
    tab.settings.set("theme", "light")
    tab.act("tap")
    await tab.lose()
    backup = drain(read_backup(BACKUP, device.time))
    assert len(await merge(backup, device.store, device.preferences)) == 2
    once = dict(device.store.values)
    assert await merge(backup, device.store, device.preferences) == []
    assert device.store.values == once

    summary = summarise(await tab.history.records("beginner"))
    assert (summary.played, summary.won, summary.best[0].time_ms) == (3, 1, 12_345)
    assert Game(*await tab.history.log(summary.best[0].id)).status == "won"
    assert (await device.tab()).play.status == "playing"
    settings = Settings(device.preferences)
    assert (settings.theme, settings.flag_mode, len(backup.results)) == ("light", False, 1)


@in_loop
async def test_an_old_backup_does_not_bring_back_a_game_that_has_since_been_finished():
    device = Device()
    tab = await device.tab()
    tab.act("tap")
    backup = await gather(device.store, device.preferences, [])
    await tab.lose()
    await merge(backup, device.store, device.preferences)
    assert await device.store.read("save/") == {}


@in_loop
async def test_damage_on_the_device_is_kept_in_a_backup_that_still_imports():
    device = Device()
    device.store.values = {"game/expert/a": "{", "save/expert/b/game": "[]", "cache/x": "1"}
    data = drain(write_backup(await gather(device.store, device.preferences, []), device.time))
    assert sorted(drain(read_backup(data, device.time)).records.values()) == ["[]", "{"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "unknown"),
        (b"[1]", "unknown"),
        (b"\xff\xfe\xfd", "unknown"),
        (BACKUP[:-30], "damaged"),
        (BACKUP.replace(b'"version": 1', b'"version": 2', 1), "newer"),
        (BACKUP.replace(b'\\"won\\"', b"7"), "damaged"),
        (BACKUP.replace(b'\\"open\\"', b'\\"dig\\"'), "damaged"),
        (BACKUP.replace(b"0123456789abcdef", b"../../admin"), "damaged"),
    ],
    ids=range(8),
)
def test_a_bad_backup_is_refused_with_its_cause(data, reason):
    with pytest.raises(BackupError) as refusal:
        drain(read_backup(data, FakePlatform()))
    assert refusal.value.message.key == f"backup.{reason}"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_saved_again_by_an_editor_still_imports(encoding):
    data = BACKUP.decode().replace("\n", "\r\n").encode(encoding)
    assert drain(read_backup(data, FakePlatform())) == drain(read_backup(BACKUP, FakePlatform()))
