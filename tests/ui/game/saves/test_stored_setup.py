"""A save comes back with the setup that it was played under."""

import json

import pytest

from engine import generate
from tests.ui.fakes import BEGINNER, Device, in_loop, settle
from tests.ui.old_releases import stored
from ui.game.boards.daily import daily_setup
from ui.game.boards.setup import Setup
from ui.together.race_links import Race, with_race

SEED, START = bytes(range(32)), (4, 4)
BOARD = generate(BEGINNER.spec, SEED, *START)
OPENED = Setup(BEGINNER.spec, "link", SEED, start=START)
DRAWN = Setup(BEGINNER.spec, "link", board=BOARD, start=START)
PRACTICE = Setup(BEGINNER.spec, "practice", board=BOARD)
SETUPS = {
    BEGINNER,
    Setup(BEGINNER.spec, "link", SEED),
    OPENED,
    DRAWN,
    with_race(OPENED, Race()),
    with_race(DRAWN, Race()),
    daily_setup("2027-01-04"),
    with_race(daily_setup("2027-01-05"), Race()),
    PRACTICE,
}


async def with_a_game_of_each_setup():
    device = Device()
    tab = await device.tab(BEGINNER)
    for setup in SETUPS - {PRACTICE}:
        await tab.go_to(setup)
        while tab.session.dealing:
            await settle()
        await tab.get_under_way()
    await tab.go_to(DRAWN)
    tab.switcher.practise(PRACTICE, BOARD, tab.play.moves)
    await settle()
    return device


def without_setups(values):
    def header(text):
        return json.dumps({name: v for name, v in json.loads(text).items() if name != "setup"})

    return {key: header(text) if key.endswith("/game") else text for key, text in values.items()}


@pytest.mark.parametrize("written", ["today", "by release 2.0", "with no setups"])
@in_loop
async def test_every_kind_of_setup_comes_back_from_its_save(written):
    values = stored("store-setups-v1.json")
    if written == "today":
        values = (await with_a_game_of_each_setup()).values
    elif written == "with no setups":
        values = without_setups(values)
    tab = await Device(values=values).tab(BEGINNER)
    plays = [await tab.saves.open(save) for save in await tab.saves.games()]
    assert {play.setup for play in plays} == SETUPS and tab.notices == []
