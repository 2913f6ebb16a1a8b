"""Telling a player, once, that the browser may delete what they have."""

import pytest

from tests.ui.fakes import BEGINNER, Device, in_skipping_loop
from tests.ui.online.sync.test_sync import play
from tests.ui.wire import joined


def listen(tab, *, is_kept):
    asked, told = [], []

    async def ask():
        asked.append(len(tab.results))
        return is_kept

    tab.safekeeping(ask).at_risk.connect(lambda: told.append(len(tab.results)))
    return asked, told


@pytest.mark.parametrize("is_kept", [False, True])
@in_skipping_loop
async def test_a_guest_is_told_once_and_only_if_the_browser_refuses(is_kept):
    tab = await Device().tab(BEGINNER)
    for expected in ([] if is_kept else [3], []):
        asked, told = listen(tab, is_kept=is_kept)
        for _ in range(4):
            await play(tab)
        assert (asked, told) == ([1], expected)
        tab = await tab.reload()


@pytest.mark.parametrize(
    ("email", "sync", "after"), [(False, True, [1]), (True, True, []), (True, False, [3])]
)
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@in_skipping_loop
async def test_an_account_is_told_if_its_key_or_its_games_are_only_here(wire, email, sync, after):
    tab = await joined(wire)
    if email:
        await tab.account.set_login("ada@example.org", "a long password")
    await tab.account.switch_sync(sync)
    _, told = listen(tab, is_kept=False)
    for _ in range(3):
        await play(tab)
    await tab.new_game()
    assert told == after


@in_skipping_loop
async def test_it_waits_for_a_new_board_even_if_that_comes_on_another_visit():
    tab = await Device().tab(BEGINNER)
    _, told = listen(tab, is_kept=False)
    for _ in range(3):
        await play(tab)
    assert told == []
    _, told = listen(tab := await tab.reload(), is_kept=False)
    await tab.new_game()
    assert told == [0]
