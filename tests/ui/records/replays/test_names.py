"""The names in files that do not say how they are encoded."""

import json

import pytest

from engine import Board, Move
from engine.formats import write_evf
from tests.engine.formats.samples import GAME, rawvf
from tests.ui.fakes import Device, FakeFile, english, in_loop, in_skipping_loop, settle
from tests.ui.wire import joined, online, wait
from ui.records.replays.name_languages import ENCODINGS, encodings_for
from ui.records.replays.replay_import import ImportReport

TURKISH, RUSSIAN = "windows-1254", "windows-1251"
NAME, MISREAD = "Küçük", "Kьзьk"


def file(name=NAME, encoding=TURKISH, number=0):
    events = [(t * (number + 1), *rest) for t, *rest in GAME]
    return FakeFile(rawvf(events, player=name.encode(encoding)), f"{number}.rawvf")


class Answering:
    def __init__(self, answer):
        self.answer, self.shown = answer, []

    def decode(self, name, encoding):
        return name.decode(encoding, "replace")

    async def ask(self, names, chosen):
        self.shown.append([*names])
        return self.answer


async def bring_in(tab, *files, answer=None):
    """The report, and the names that each question showed."""
    report, languages, importer = ImportReport(), Answering(answer), tab.replay_importer()
    await importer.bring_in(files, report, names=importer.name_reading(languages))
    await settle()
    return report, languages.shown


async def misread(tab):
    await bring_in(tab, file(), answer=RUSSIAN)
    assert await names(tab) == [MISREAD]
    tab.settings.set("name_encoding", TURKISH)


async def names(tab):
    return sorted(record.name for record in await tab.history.records())


@pytest.mark.parametrize(
    ("preferred", "first"),
    [
        (["tr-TR", "en"], TURKISH),
        (["xx", "zh-CN"], "gbk"),
        (["zh-TW"], "big5"),
        (["zh-Hant-HK"], "big5"),
        (["sr-Latn-RS"], "windows-1250"),
        ([], "windows-1252"),
    ],
)
def test_the_browser_s_language_is_offered_first(preferred, first):
    offered = encodings_for(preferred)
    assert offered[0] == first and sorted(offered) == sorted(ENCODINGS)
    assert all(f"names.{encoding}" in english() for encoding in offered)


@in_loop
async def test_the_language_is_asked_once_with_the_names_that_need_it_and_is_remembered():
    tab = await Device().tab()
    evf = write_evf(Board.from_rows([".*."]), [Move(0, "open", 0, 0)], player="王")
    _, shown = await bring_in(tab, file("Ada"), file("Çağ", "utf-8", 1), FakeFile(evf))
    assert shown == []

    files = [file(("Işık", NAME)[number % 2], number=number) for number in range(2, 25)]
    report, shown = await bring_in(tab, *files, answer=TURKISH)
    assert shown == [["Işık".encode(TURKISH), NAME.encode(TURKISH)]]
    assert (report.added, report.files_read, report.in_language) == (23, 23, files)

    tab = await tab.reload()
    _, shown = await bring_in(tab, file("Gül", number=30), file("Şen", "utf-8", 31))
    assert shown == [] and {*await names(tab)} == {"Ada", "Çağ", "王", "Işık", NAME, "Gül", "Şen"}


@in_loop
async def test_without_an_answer_a_name_has_marks_until_its_file_is_imported_again():
    tab = await Device().tab()
    _, shown = await bring_in(tab, file(), file(number=1))
    assert len(shown) == 1 and await names(tab) == ["K\ufffd\ufffd\ufffdk"] * 2
    report, _ = await bring_in(tab, file(), file(number=1), answer=TURKISH)
    assert (report.added, report.known, report.renamed) == (0, 2, 2)
    assert await names(tab) == [NAME] * 2


@in_loop
async def test_a_correction_changes_only_the_name_and_outlasts_an_older_backup():
    tab = await Device().tab()
    await misread(tab)
    before, old = await tab.latest_game(), await tab.back_up()
    tab.platform.wait(86_400_000)
    await bring_in(tab, file())
    await tab.restore(old)
    after = await tab.latest_game()
    assert after == before._replace(record=before.record._replace(id=after.record.id, name=NAME))

    elsewhere = await tab.device.another().tab()
    for backup in (old, await tab.back_up()):
        await elsewhere.restore(backup)
    assert await names(tab) == await names(elsewhere) == [NAME]
    assert (await bring_in(tab, file()))[0].renamed == 0


@in_loop
async def test_a_name_can_go_back_and_a_worse_reading_or_a_converted_file_leaves_it():
    tab = await Device().tab()
    await misread(tab)
    for encoding, name in ((TURKISH, NAME), (RUSSIAN, MISREAD), (TURKISH, NAME), ("", NAME)):
        tab.settings.set("name_encoding", encoding)
        await bring_in(tab, file(), file(""), file("Anonymous"))
        assert await names(tab) == [name]


@pytest.mark.parametrize("version", [1, 2, 3])
@in_loop
async def test_a_name_that_an_earlier_release_stored_is_corrected(version):
    old = await Device().tab()
    await misread(old)
    values = {
        key: json.dumps(json.loads(text) | {"version": version, "player": ""})
        if key.startswith("game/")
        else text
        for key, text in old.device.facts.items()
        if not key.startswith("begun/")
    }
    tab = await Device(values=values).tab()
    assert await names(tab) == [MISREAD]
    await bring_in(tab, file(), answer=TURKISH)
    assert await names(tab) == [NAME]


@in_loop
async def test_adopting_a_corrected_game_does_not_leave_two():
    tab = await Device().tab()
    await misread(tab)
    old = await tab.back_up()
    await bring_in(tab, file())
    tab.players.switch_to("ada")
    await tab.restore(old)
    await tab.adoption().adopt()
    assert await names(tab) == [NAME]


@in_skipping_loop
async def test_a_correction_reaches_the_other_devices(wire):
    first = await joined(wire)
    await misread(first)
    await wait(10)
    second = await online(first.device.another(), wire, first.account.key)
    assert await names(second) == [MISREAD]
    await bring_in(first, file())
    await wait(60)
    assert await names(first) == await names(second) == [NAME]
