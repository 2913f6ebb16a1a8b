"""Devices with a game in progress, made in CPython, and what their next page load may draw."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qsl

from engine import LEVELS
from tests.e2e.player import faces
from tests.ui.fakes import BEGINNER, EXPERT, LINK, settle, started
from ui.game.boards.links import read_link, write_link
from ui.game.boards.setup import Setup, remembered_spec, spec_to_json
from ui.settings import Settings


class Case(NamedTuple):
    stored: dict[str, str]
    level: dict[str, object]
    query: str
    # The cells that are not covered. There are none where no picture may be drawn.
    faces: dict


async def _case(device, query, *, drawn):
    await settle()
    stored, level = device.facts, remembered_spec(Settings(device.preferences).board)
    tab = await device.tab(read_link(dict(parse_qsl(query[1:])), level))
    await settle()
    shown = faces(tab.play.game) if drawn else {}
    uncovered = {cell: face for cell, face in shown.items() if face != "covered"}
    assert bool(uncovered) == drawn
    return Case(stored, spec_to_json(level), query, uncovered)


async def _addresses():
    device, tab = await started(LINK)
    await tab.go_to(EXPERT)
    await tab.get_under_way()
    yield "the remembered level", await _case(device, "?screen=history&fbclid=1", drawn=True)
    yield "another level", await _case(device, "?level=intermediate", drawn=False)
    await tab.go_to(Setup(replace(LEVELS["expert"], no_guess=True)))
    tab.session.remember_level(BEGINNER)
    yield "another remembered level", await _case(device, "", drawn=False)
    yield "a level by name", await _case(device, "?level=expert", drawn=True)
    yield "another mode", await _case(device, "?level=expert&no_guess=1", drawn=False)
    yield "a link", await _case(device, write_link(LINK), drawn=True)
    yield "another seed", await _case(device, write_link(LINK)[:-1] + "1", drawn=False)


async def _changes_that_leave_the_picture_behind():
    """As an import, sync or a tab of an earlier release makes them."""

    async def played_on(tab):
        tab.flag()

    for name, change in (
        ("played on", played_on),
        ("finished", lambda tab: tab.lose()),
        ("replaced", lambda tab: tab.new_game()),
    ):
        device, tab = await started()
        await tab.get_under_way()
        before = dict(device.values)
        await change(tab)
        await settle()
        device.values.update(before)
        yield name, await _case(device, "", drawn=False)


async def _games_in_one_slot():
    device, tab = await started()
    await tab.get_under_way()
    await tab.new_game()
    device.time.wait(1000)
    tab.act("tap")
    yield "after a restart", await _case(device, "", drawn=True)
    tab.switcher.undo_new_game()
    device.time.wait(1000)
    tab.flag()
    yield "after an undo", await _case(device, "", drawn=True)

    device, tab = await started()
    elsewhere = await device.another().tab(EXPERT)
    await tab.get_under_way()
    await elsewhere.get_under_way()
    device.put(elsewhere.device.stored("save/"))
    yield "a later game from a backup", await _case(device, "", drawn=False)

    device, tab = await started()
    elsewhere = await device.another().tab(EXPERT)
    await elsewhere.get_under_way()
    device.put(elsewhere.device.stored("save/"))
    tab.flag()
    yield "a longer game from another tab", await _case(device, "", drawn=False)


def stored_games() -> dict[str, Case]:
    async def collect():
        groups = _addresses(), _changes_that_leave_the_picture_behind(), _games_in_one_slot()
        return {name: case for group in groups async for name, case in group}

    # Playwright has an event loop running in this thread.
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, collect()).result()
