"""Saves that are damaged, or that storage refuses."""

import pytest

from tests.ui.fakes import BEGINNER, EXPERT, in_loop, settle, started


@pytest.mark.parametrize(
    ("part", "damage"),
    [
        ("game", lambda text: text[:-9]),
        ("game", lambda text: text.replace('"version":1', '"version":2')),
        ("game", lambda text: text.replace('"mines":99', '"mines":98')),
        ("game", lambda text: text.replace('"source":"random"', '"source":"link"')),
        ("game", lambda text: text.replace('"source":"random"', '"source":"imported"')),
        ("game", lambda text: text.replace('"fixes":null', '"fixes":"board"')),
        ("game", lambda text: text.replace('"start":null', '"start":[30,0]')),
        ("state", lambda _: "[]"),
        ("state", lambda text: text.replace('"view":null', '"view":[1,NaN,2]')),
        ("move/0000001", lambda _: '[5,"open",99,0]'),
        ("move/0000000", lambda _: None),
    ],
)
@in_loop
async def test_a_damaged_save_is_set_aside_whole(part, damage):
    device, tab = await started()
    tab.flag(2)
    values = device.values
    [key] = (key for key in values if key.startswith(device.folder + tab.play.save_folder + part))
    if (text := damage(values.pop(key))) is not None:
        values[key] = text
    damaged = sorted(device.stored("save/").values())

    tab = await device.tab()
    assert (tab.play.status, tab.notices) == ("ready", ["set aside"])
    tab.act("tap")
    assert sorted(device.stored("aside/").values()) == damaged


@in_loop
async def test_a_full_store_loses_nothing_once_it_has_room_again():
    device, tab = await started()
    tab.database.writes_fail = True
    tab.flag(2)
    await settle()
    await tab.go_to(BEGINNER)
    await settle()
    await tab.go_to(EXPERT)
    assert len(tab.play.moves) == 3
    tab.database.writes_fail = False
    tab.flag()
    assert (await device.tab()).play.moves == tab.play.moves


@in_loop
async def test_a_move_that_was_never_stored_costs_only_that_move():
    device, tab = await started()
    tab.database.writes_fail = True
    tab.flag()
    # This write starts before the first is known to have failed, and no later one works.
    tab.database.writes_fail = False
    tab.flag()
    tab.database.writes_fail = True
    made, tab = tab.play.moves, await tab.reload()
    assert (tab.play.moves, tab.notices) == ([made[0], made[2]], [])
    tab.flag(2)
    assert (await device.tab()).play.moves == tab.play.moves
