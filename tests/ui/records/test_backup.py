"""Backups, out and in."""

import json
from pathlib import Path

import pytest

from engine import LEVELS, Game, generate
from tests.ui.fakes import Device, FakePlatform, drain, in_loop
from ui.game.setup import Setup
from ui.records.backup import BackupError, gather, merge, read_backup, write_backup
from ui.records.statistics import summarise
from ui.settings import Settings

FIXTURES = Path(__file__).parents[2] / "fixtures"
BACKUP = (FIXTURES / "backup-v1.json").read_bytes()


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
