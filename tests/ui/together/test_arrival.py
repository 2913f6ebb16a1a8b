"""What a friend's link opens on."""

from unittest.mock import Mock

import pytest

from tests.ui.fakes import BEGINNER, Device, english, in_loop, settle
from tests.ui.together.support import DAY, a_win, by_link, friend_at
from ui.game.boards.daily import daily_setup
from ui.together.arrival import open_on_race
from ui.together.race_words import invitation
from ui.together.rivals import as_ghost


def opened_on(tab):
    open_on_race(go := Mock(), tab.play)
    return [name for name, *_ in go.method_calls]


@in_loop
async def test_only_a_friend_s_race_that_is_not_yet_begun_opens_on_a_screen():
    ada, game = await a_win()
    bo = await friend_at(by_link(game, "Ada"))
    assert opened_on(bo) == ["invitation"]
    bo.flag()
    assert opened_on(await bo.reload()) == []
    assert opened_on(await friend_at(by_link(game, "Ada", as_ghost(game)))) == ["race_result"]
    ada.racing().start(game)
    await settle()
    assert opened_on(ada) == opened_on(await Device().tab()) == []


@pytest.mark.parametrize(
    ("setup", "name", "ask", "rule"),
    [
        (BEGINNER, "Ada", "Ada cleared this Minesweeper board in 9 s.", "A mine ends the game."),
        (daily_setup(DAY), "", "A friend cleared Minesweeper Daily #22 in 9 s.", "adds 30 seconds"),
        (daily_setup("2020-01-01"), "Ada", "Ada cleared Minesweeper Daily in", "adds 30 seconds"),
    ],
)
@in_loop
async def test_an_invitation_says_who_asks_what_and_what_a_mine_does(setup, name, ask, rule):
    _, game = await a_win(setup)
    said = invitation(by_link(game, name), as_ghost(game, name), lambda _: "9 s", str)
    first, *_, last = map(english().say, said)
    assert first.startswith(ask) and rule in last
