"""Games in progress and finished, across reloads, tabs and bad storage."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from engine import LEVELS, Board
from tests.e2e.player import winning_cells

FIXTURES = Path(__file__).parent.parent / "fixtures"
BLOCKED = """for (const name of ["indexedDB", "localStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("no", "SecurityError") }});
}"""
FULL = """IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
};"""


def start_random(player):
    """A game of the level on show, and its board as the save has it."""
    player.click((4, 4))
    player.expect_status("playing")
    saves = player.stored("save/")
    newest = max((key for key in saves if key.endswith("/game")), key=lambda key: key.split("/")[2])
    return Board.from_rows(json.loads(saves[newest])["rows"])


def test_each_level_and_link_keeps_its_own_game_with_its_clock(player):
    board = start_random(player.visit("?level=intermediate"))
    player.click(board.grid.cells(board.mine_mask)[0])
    intermediate = player.faces()
    expect(player.page.locator("#timer")).not_to_have_text("0:00")
    player.page.keyboard.press("3")
    expect(player.page.locator("[role=gridcell]")).to_have_count(480)
    start_random(player)
    expert = player.faces()
    assert player.reload().faces() == expert

    player.start_seeded(LEVELS["intermediate"])
    linked = player.faces()
    assert player.reload().faces() == linked != intermediate
    player.page.keyboard.press("2")
    expect(player.page.locator("#level-note")).not_to_contain_text("Shared")
    assert player.faces() == intermediate
    assert player.page.inner_text("#timer") != "0:00"


def test_a_pause_covers_the_board_and_the_tap_that_ends_it_is_no_move(new_player):
    player = new_player(settings={"flag_mode": False})
    board = player.start_seeded()
    mine, before = board.grid.cells(board.mine_mask)[0], player.faces()

    player.set_hidden(True)
    player.set_hidden(False)
    assert set(player.faces().values()) == {"covered"}
    player.click(mine)
    assert player.faces() == before

    player.page.click("#pause")
    stopped = player.page.inner_text("#timer")
    player.reload()
    assert set(player.faces().values()) == {"covered"}
    assert player.page.inner_text("#timer") == stopped
    player.click(mine)
    assert player.faces() == before


def test_replacing_a_game_well_under_way_can_be_undone(player):
    board = start_random(player.visit("?level=expert"))
    for cell in list(winning_cells(board, (4, 4)))[:5]:
        player.open(cell)
    before = player.faces()
    player.page.click("#new-game")
    start_random(player)
    player.press("Undo")
    assert player.faces() == before
    assert player.reload().faces() == before


def test_two_tabs_share_a_game_and_lose_no_move(player, new_player):
    board = start_random(player.visit("?level=intermediate"))
    other = new_player(beside=player).visit()
    mines = board.grid.cells(board.mine_mask)
    player.click(mines[0])
    other.expect_face(mines[0], "flag")
    other.click(mines[1])
    player.expect_face(mines[1], "flag")

    other.page.click("#new-game")
    second = start_random(other)
    player.finish(board)
    other.lose(second)
    expect(other.page.locator("#result-fault")).not_to_be_empty()
    figures = player.menu("Statistics").locator(".figures dd")
    expect(figures).to_have_text(["2", "1", "50%", "0", "1"])
    expect(player.dialog.locator(".ranking tbody tr")).to_have_count(1)


def test_an_unreadable_save_is_set_aside_with_a_notice(player):
    start_random(player.visit("?level=expert"))
    [key] = (key for key in player.stored("save/") if key.endswith("/game"))
    player.store({key: '{"version": 99}'})
    player.reload().expect_notice("set aside")
    player.expect_status("ready")
    start_random(player)
    assert '{"version": 99}' in player.stored("aside/").values()


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_the_game_is_playable_with_a_notice(new_player, script):
    player = new_player(script=script)
    board = player.start_seeded()
    player.expect_notice("Storage is blocked or full")
    player.finish(board)
