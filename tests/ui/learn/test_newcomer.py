"""The tip on how to open a cell, and when a player stops being new."""

import pytest

from tests.ui.fakes import BEGINNER, EXPERT, Device, english, in_loop, settle, started


async def flagging(tab, device="touch"):
    for cell in tab.mines[:3]:
        tab.act("tap", cell, device)
    await settle()
    return tab.newcomer.tip and tab.newcomer.tip.key


@pytest.mark.parametrize("device", ["touch", "mouse"])
@in_loop
async def test_taps_that_only_flag_bring_the_tip_until_a_cell_is_opened(device):
    _, tab = await started()
    assert await flagging(tab, device) == f"tip.{device}"
    await tab.new_game()
    assert tab.newcomer.tip is None
    tab.act("tap", device=device)
    assert await flagging(tab, device) == f"tip.{device}"

    game = tab.play.game
    tab.act("open", game.grid.cells(game.board.safe & ~game.opened)[0], device)
    assert tab.newcomer.tip is None
    assert await flagging(await tab.reload(), device) is None


@in_loop
async def test_no_tip_out_of_flag_mode_or_for_someone_who_won_under_an_earlier_release():
    _, tab = await started()
    tab.settings.set("flag_mode", False)
    assert await flagging(tab) is None
    await tab.win()
    for name, value in (("flag_mode", True), ("knows_opening", False)):
        tab.settings.set(name, value)
    await tab.new_game()
    tab.act("tap")
    assert await flagging(tab) is None


@in_loop
async def test_ten_wins_make_a_player_seasoned():
    _, tab = await started(BEGINNER)
    for _ in range(10):
        assert not tab.newcomer.seasoned
        await tab.win()
        await tab.newcomer.weigh_experience()
        await tab.new_game()
        tab.act("tap")
    assert tab.newcomer.seasoned


@pytest.mark.parametrize(
    "past", [None, "welcomed", "a level", "a saved game", "a finished game", "an old release"]
)
@in_loop
async def test_only_someone_who_has_never_played_starts_on_boards_that_need_no_guess(past):
    device = Device()
    tab = await device.tab(EXPERT if past == "a level" else BEGINNER)
    if past == "welcomed":
        tab.settings.set("welcomed", True)
    elif past == "an old release":
        device.values["game/beginner/old"] = "{}"
    elif past and past.endswith("game"):
        await tab.get_under_way()
        if past == "a finished game":
            await tab.lose()
    await tab.newcomer.choose_first_level(tab.players.everything)
    await tab.go_to(tab.session.own_level)
    assert tab.play.setup.spec.no_guess == (past is None)
    assert ("no guessing" in english().say(tab.newcomer.welcome)) == (past is None)


@in_loop
async def test_a_backup_s_level_takes_the_place_of_a_newcomer_s():
    backup = await (await Device().tab(EXPERT)).back_up()
    tab = await Device().tab(BEGINNER)
    await tab.newcomer.choose_first_level(tab.players.everything)
    await tab.restore(backup)
    assert tab.session.own_level == EXPERT
