"""The backup file: whole or refused, and of any size."""

import gzip
import tracemalloc
from pathlib import Path

import pytest

from tests.ui.fakes import (
    BEGINNER,
    Device,
    FakeFile,
    in_loop,
)
from tests.ui.logs import LOG
from ui.records.backup.backup_format import BackupError
from ui.records.record import record_of

FIRST = (Path(__file__).parents[3] / "fixtures" / "backup-v1.json").read_bytes()
SECOND = (Path(__file__).parents[3] / "fixtures" / "backup-v2.jsonl.gz").read_bytes()
PLAIN = gzip.decompress(SECOND)


def many_games(count):
    model = record_of("", LOG, mode="expert", source="random", ended=0)
    log, facts = LOG.to_json(), {}
    for number in range(count):
        record = model._replace(id=f"{number:019}", ended=number).named_by_content()
        facts |= {record.key: record.to_json(), f"log/{record.id}": log}
    return facts


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "unknown"),
        (b"[1]", "unknown"),
        (b"{}", "unknown"),
        (b"\xff\xfe\xfd", "unknown"),
        (gzip.compress(b"some other file"), "unknown"),
        (FIRST[:-30], "damaged"),
        (FIRST.replace(b'"version": 1', b'"version": 4', 1), "newer"),
        (FIRST.replace(b'"version": 1', b'"version": "1"', 1), "damaged"),
        (FIRST.replace(b'\\"won\\"', b"7"), "damaged"),
        (FIRST.replace(b'\\"open\\"', b'\\"dig\\"'), "damaged"),
        (FIRST.replace(b"0123456789abcdef", b"../../admin"), "damaged"),
        (SECOND[:-4], "damaged"),
        (SECOND[: len(SECOND) // 2], "damaged"),
        (SECOND[:-8] + bytes(4) + SECOND[-4:], "damaged"),
        (PLAIN[: PLAIN.rindex(b'{"end"')], "damaged"),
        (PLAIN.replace(b'{"end"', b'[]{"end"'), "damaged"),
        (PLAIN.replace(b'"true"', b"true"), "damaged"),
        (PLAIN.replace(b'"version":2', b'"version":4', 1), "newer"),
    ],
    ids=range(18),
)
@in_loop
async def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(data, reason):
    tab = await Device().tab(BEGINNER)
    with pytest.raises(BackupError) as refusal:
        await tab.restore(data)
    assert refusal.value.message.key == f"backup.{reason}"
    assert tab.device.values == tab.device.preferences == {}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("original", "text"), [(FIRST, FIRST), (SECOND, PLAIN)], ids=["1", "2"])
@in_loop
async def test_a_backup_unpacked_or_saved_again_by_an_editor_still_imports(
    original, text, encoding
):
    one, two = await Device().tab(), await Device().tab()
    await one.restore(original)
    await two.restore(text.decode().replace("\n", "\r\n").encode(encoding))
    assert one.device.values == two.device.values != {}


@in_loop
async def test_it_makes_no_difference_where_the_pieces_of_a_file_end(monkeypatch):
    whole, in_pieces = await Device().tab(), await Device().tab()
    await whole.restore(FIRST)
    await whole.restore(SECOND)
    monkeypatch.setattr("ui.records.backup.json_stream._PIECE_BYTES", 37)
    await in_pieces.restore(FIRST)
    await in_pieces.restore(SECOND)
    assert whole.device.values == in_pieces.device.values


@in_loop
async def test_damage_on_the_device_is_kept_in_a_backup_that_still_imports():
    damaged = {"game/expert/a": "{", "save/beginner/b/game": "[]", "cache/x": "1"}
    one, two = await Device().put(damaged).tab(), await Device().tab()
    backup = await one.back_up()
    for _ in range(2):
        assert (await two.restore(backup)).unreadable == 2
        assert sorted(two.device.stored("aside/").values()) == ["[]", "{"]


@in_loop
async def test_a_backup_mends_a_game_that_is_damaged_here():
    facts = many_games(1)
    one, two = (
        await Device().put(facts).tab(),
        await Device().put(dict.fromkeys(facts, "{")).tab(),
    )
    await two.restore(await one.back_up())
    assert two.device.facts == facts


@in_loop
async def test_a_closed_connection_is_opened_again_for_a_backup():
    tab = await Device().put(many_games(3)).tab()
    tab.database.closed = True
    assert (await (await Device().tab()).restore(await tab.back_up())).new_games == 3


@in_loop
async def test_an_import_that_fills_the_storage_says_so_and_can_be_finished_later():
    facts = many_games(250)
    backup, tab = await (await Device().put(facts).tab()).back_up(), await Device().tab()

    def fill_up(_):
        tab.database.writes_fail = bool(tab.device.facts)

    first = await tab.importer().bring_in(FakeFile(backup), fill_up)
    assert first.messages() == [("data.imported_part", {"count": 200})]
    assert len(await tab.history.records()) == 200
    tab.database.writes_fail = False
    assert (await tab.restore(backup))[:3] == (50, 200, True)
    assert tab.device.facts == facts


@pytest.mark.slow
@in_loop
async def test_memory_does_not_grow_with_the_number_of_games():
    peaks = []
    for count in (500, 3000):
        tab = await Device().put(many_games(count)).tab()
        # Every game is here already, so the fake database takes no more memory itself.
        backup = await tab.back_up()
        tracemalloc.start()
        await tab.exporter().export(len, lambda _: None)
        assert (await tab.restore(backup)).known_games == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]
