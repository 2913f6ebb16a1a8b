"""Each game is dealt, saved and linked under its own rules version."""

import json
from urllib.parse import parse_qsl

import pytest

from engine import generate
from tests.later_rules import LATER, add_later_rules
from tests.ui.fakes import EXPERT, LINK, in_loop, started
from ui.game.boards.daily import daily_setup
from ui.game.boards.links import read_link, write_link


@pytest.fixture(autouse=True)
def later_release(monkeypatch):
    add_later_rules(monkeypatch)
    monkeypatch.setattr("ui.game.play.RULES_VERSION", LATER)


@pytest.mark.parametrize(
    ("setup", "rules"),
    [
        (EXPERT, LATER),
        (LINK, 1),
        (LINK._replace(rules=LATER), LATER),
        (daily_setup("2027-01-15"), 1),
    ],
)
@in_loop
async def test_only_new_boards_follow_a_new_rules_version(setup, rules):
    assert read_link(dict(parse_qsl(write_link(setup)[1:])), setup.spec) == setup
    device, tab = await started(setup)
    tab = await tab.reload()
    first = tab.play.moves[0]
    assert tab.play.game.board == generate(
        setup.spec, tab.play.origin.seed, first.x, first.y, rules
    )
    await tab.lose()
    [log] = device.stored("log/").values()
    assert json.loads(log)["rules"] == rules
