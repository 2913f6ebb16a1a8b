"""Backups, synced records and links that are past the limits: refused quickly, and harmless."""

import gzip
import json
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.slices import finish
from tests.capped import run_capped
from tests.ui.fakes import BEGINNER, Device, in_loop, in_skipping_loop
from tests.ui.old_releases import FIXTURES, stored
from tests.ui.online.sync.test_sync import count, play
from tests.ui.wire import joined, wait
from ui.game.boards.links import LinkError
from ui.game.boards.setup import Setup
from ui.kit.outside_json import MOST_DEPTH, check_json
from ui.kit.packing import to_text
from ui.learn.train.progress import Progress
from ui.learn.train.schedule import reviews
from ui.online.sync.server_copy import ServerCopy
from ui.records.backup.backup_format import BackupError
from ui.records.history.listing import COLUMNS, Arrangement, Listing
from ui.records.history.spreadsheet import history_csv
from ui.records.statistics.daily_calendar import solved_days
from ui.together.race_links import _check, read_race_link

DEEP = "[" * 20_000
HEADER = '{"format":"minesweeper-backup","version":%d,"settings":{},"results":[]'
HEAD, *BUNDLES, END = map(
    json.loads, gzip.decompress((FIXTURES / "backup-v3.jsonl.gz").read_bytes()).splitlines()
)


@pytest.fixture(autouse=True)
def json_is_never_given_deep_text(monkeypatch):
    """CPython raises RecursionError, where the browser's interpreter dies."""
    decode, deep = json.JSONDecoder.raw_decode, []

    def watched(self, text, idx=0):
        try:
            return decode(self, text, idx)
        except RecursionError:
            deep.append(text[idx:][:50])
            raise

    monkeypatch.setattr(json.JSONDecoder, "raw_decode", watched)
    monkeypatch.setattr("ui.records.backup.json_stream._decode_at", json.JSONDecoder().raw_decode)
    yield
    assert deep == []


def backup_of(bundles):
    return "\n".join(map(json.dumps, (HEAD, *bundles, END))).encode()


async def use_everything(tab):
    """All that the screens work out from what is stored."""
    tab = await tab.reload()
    records, figures = await tab.history.records(), await tab.figures()
    for name in figures.names:
        for mode in figures.modes(name):
            summary = figures.summary(name, mode)
            assert all(value < 10**15 for value in summary.times.trend + summary.speeds.trend)
    for column in COLUMNS:
        asked = Arrangement()
        asked.sort_by(column)
        Listing.of(records).arranged(asked, set())
    await tab.judgements.fill_in(records)
    finish(history_csv(records, await tab.history.causes(), len))
    solved_days(records)
    for record in records:
        if game := await tab.history.in_full(record):
            assert all(move.t < 10**15 for move in game.log.moves)
    attempts = await tab.history.attempts()
    Progress(attempts, [])
    reviews(attempts)
    for save in await tab.saves.games():
        await tab.switcher.bring_back(save.setup, save.id)
        assert tab.play.clock.elapsed < 10**15
    await tab.back_up()


@given(
    st.recursive(
        st.text('[]{}"\\'),
        lambda inner: st.lists(inner) | st.dictionaries(st.text('[]"\\'), inner),
        max_leaves=8,
    ),
    st.integers(0, 30),
)
def test_depth_is_judged_by_brackets_outside_strings(value, wrappers):
    def depth(each):
        inner = each.values() if isinstance(each, dict) else each
        return 0 if isinstance(each, str) else 1 + max(map(depth, inner), default=0)

    text, is_refused = "[" * wrappers + json.dumps(value) + "]" * wrappers, True
    with suppress(ValueError):
        check_json(text)
        is_refused = False
    assert is_refused == (wrappers + depth(value) > MOST_DEPTH)


@pytest.mark.parametrize("poison", [DEEP, DEEP + "]" * 20_000, '["]",' * 20_000], ids=range(3))
@pytest.mark.parametrize("way", ["a backup", "an old backup", "an earlier release stored it"])
@in_loop
async def test_deep_json_in_any_fact_is_set_aside_and_the_rest_comes_in(way, poison):
    old = stored("store-players-v3.json")
    bundles = BUNDLES if way == "a backup" else [{key: text} for key, text in old.items()]
    kinds = {
        (key.split("/")[0], key.split("/")[3:4] == ["move"]): key
        for each in bundles
        for key in each
    }
    for key in kinds.values():
        tab = await Device(values=old | {key: poison} if way.startswith("an earlier") else {}).tab()
        if "backup" in way:
            content = backup_of(each | {key: poison} if key in each else each for each in bundles)
            await tab.restore(
                content
                if way == "a backup"
                else content.replace(b'"version": 3', b'"version": 2', 1)
            )
        await use_everything(tab)
        assert tab.device.stored("game/")


@pytest.mark.parametrize(
    "odd", [10**400, -(10**400), 1e300, float("nan"), "9" * 99, None, [[]]], ids=range(7)
)
@in_loop
async def test_no_field_of_any_fact_can_hold_what_stops_a_screen(odd):
    facts = {key: text for bundle in BUNDLES for key, text in bundle.items() if text[:1] == "{"}
    samples = {(key.split("/")[0], *json.loads(text)): key for key, text in facts.items()}
    for key in samples.values():
        [bundle] = (each for each in BUNDLES if key in each)
        for field in json.loads(facts[key]):
            tab = await Device().tab(BEGINNER)
            changed = json.dumps(json.loads(facts[key]) | {field: odd})
            await tab.restore(backup_of([bundle | {key: changed}]))
            await use_everything(tab)


@in_loop
async def test_a_save_with_an_unknown_device_and_an_endless_path_can_be_won():
    [save] = (bundle for bundle in BUNDLES if min(bundle).startswith("save/expert/"))
    folder = min(save).removesuffix("game")
    state = json.loads(save[f"{folder}state"]) | {"devices": {"pad": 999}}
    odd = {f"{folder}state": json.dumps(state), f"{folder}path/a": f"0,{10**400},1,1,1,1"}
    tab = await Device().tab()
    await tab.restore(backup_of([save | odd]))
    await tab.win()
    assert (await tab.summary()).won == 1


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@in_skipping_loop
async def test_synced_records_past_the_limits_are_skipped_and_sync_says_so(wire):
    tab = await joined(wire)
    await play(tab)
    [text] = tab.device.stored("game/").values()
    slow = json.dumps(json.loads(text) | {"id": "slow", "time_ms": 10**400})
    odd = [{"game/expert/deep": DEEP}, {"replaced/expert/a/b": DEEP}, {"drilled/a/b": DEEP}]
    await ServerCopy(tab.account, tab.account.player).add([*odd, {"game/9x9x14/slow": slow}])
    await wait(30)
    assert (tab.sync.status, await count(tab)) == ("skipped", 1)
    await use_everything(tab)


def test_a_race_link_that_unpacks_to_deep_json_is_refused():
    board, data = (
        Setup(BEGINNER.spec, "link", bytes(32), start=(4, 4)),
        zlib.compress(DEEP.encode(), wbits=-15),
    )
    query = {"level": "beginner", "seed": "00" * 32, "x": "4", "y": "4"}
    with pytest.raises(LinkError) as refusal:
        read_race_link(query | {"race": to_text(_check(board, data) + data)}, board.spec)
    assert "too deep" in str(refusal.value.__cause__)


@pytest.mark.parametrize(
    "content", [DEEP, f'{HEADER % 3},"x":{DEEP}', f'{HEADER % 3}}}{{"a":{DEEP}'], ids=range(3)
)
@in_loop
async def test_a_backup_that_is_itself_deep_is_refused(content):
    with pytest.raises(BackupError):
        await (await Device().tab()).restore(content.encode())


IMPORT = """
import asyncio, pathlib, sys
from tests.ui.fakes import Device
from ui.records.backup.backup_format import BackupError

async def main():
    tab = await Device().tab()
    try:
        await tab.restore(pathlib.Path(sys.argv[1]).read_bytes())
    except BackupError as error:
        print(error, len(tab.device.values))

asyncio.run(main())
"""


def logs_without_games(text):
    yield HEADER % 1 + ',"records":{'
    yield from (f'"log/{number}":"{text}",' for number in range(150))


def one_long_list():
    yield HEADER % 2 + ',"made_at":['
    yield "0," * 15_000_000


def saves_in_one_slot():
    yield HEADER % 3 + "}"
    yield from (f'{{"save/expert/{number}/game":"x"}}' for number in range(1000))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pieces", "packed"),
    [
        (lambda: logs_without_games("0" * 7_000_000), True),
        (lambda: logs_without_games("0" * 500_000), False),
        (one_long_list, True),
        (lambda: [HEADER % 3 + '}{"log/a":"', "0" * 60_000_000], False),
        (lambda: [HEADER % 3 + "}", " " * 200_000_000], True),
        (saves_in_one_slot, True),
    ],
    ids=["1 GB of logs", "unzipped logs", "a list", "a text", "spaces", "saves"],
)
def test_a_backup_past_the_limits_is_refused_within_caps(tmp_path, pieces, packed):
    file = tmp_path / "backup"
    with gzip.open(file, "wt", 6) if packed else file.open("w") as output:
        output.writelines(pieces())
    assert run_capped(IMPORT, file, megabytes=400, cpu_seconds=15) == "too_large 0\n"
