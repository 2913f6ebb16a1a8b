"""Games in progress and finished, across reloads, tabs and bad storage."""

import gzip
import json

import pytest
from playwright.sync_api import expect

from engine import LEVELS
from tests.e2e.player import ON_STORE, winning_cells
from tests.project import ROOT

BLOCKED = """for (const name of ["indexedDB", "localStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("no", "SecurityError") }});
}"""
# As Chromium answers where site data is blocked: by an event, and not by throwing.
DENIED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("no", "SecurityError") },
});
IDBFactory.prototype.open = () => {
    const request = new EventTarget();
    request.error = new DOMException("no", "UnknownError");
    setTimeout(() => request.onerror(new Event("error")));
    return request;
};"""
FULL = """IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
};"""
NO_PUTS = """() => {
    IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError") };
}"""


def test_each_level_and_link_keeps_its_own_game_with_its_clock(player):
    board = player.visit("?level=intermediate").start_random()
    player.click(board.grid.cells(board.mine_mask)[0])
    intermediate = player.faces()
    expect(player.page.locator("#timer")).not_to_have_text("0:00")
    player.page.keyboard.press("3")
    expect(player.page.locator("[role=gridcell]")).to_have_count(480)
    player.start_random()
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
    board = player.visit("?level=expert").start_random()
    for cell in list(winning_cells(board, (4, 4)))[:5]:
        player.open(cell)
    before = player.faces()
    player.page.click("#new-game")
    player.start_random()
    player.press("Undo")
    assert player.faces() == before
    assert player.reload().faces() == before


def test_a_replaced_game_is_abandoned_until_the_picker_brings_it_back(player):
    player.visit("?level=expert").get_under_way()
    before = player.faces()
    player.page.click("#new-game")
    player.page.keyboard.press("1")
    expect(player.page.locator("[role=gridcell]")).to_have_count(81)
    player.reload().statistics().get_by_role("combobox").select_option("expert")
    expect(player.dialog.locator(".figures")).to_contain_text("Abandoned1")
    player.close_dialog()

    player.page.click("#level")
    player.dialog.get_by_role("button", name="Replaced").click()
    player.expect_status("playing")
    assert player.faces() == before
    expect(player.statistics()).to_contain_text("for Expert will be here")
    expect(player.dialog).not_to_contain_text("Abandoned")


def test_a_game_lost_while_writes_fail_stays_lost_through_a_reload(player):
    board = player.visit("?level=expert").start_random()
    player.page.evaluate(NO_PUTS)
    player.lose(board)
    player.expect_notice("Storage is blocked or full")
    for key, cells in (("1", 81), ("3", 480)):
        player.page.keyboard.press(key)
        expect(player.page.locator("[role=gridcell]")).to_have_count(cells)
    player.expect_status("ready")
    player.reload().expect_status("ready")
    player.menu("Records")
    expect(player.games_listed).to_have_count(1)


def test_what_the_first_version_stored_is_in_the_history_and_the_picker(player):
    player.visit().store(json.loads((ROOT / "tests/fixtures/store-v1.json").read_text()), "")
    player.reload().menu("Records")
    expect(player.games_listed).to_have_count(7)
    player.close_dialog()
    expect(player.statistics().locator(".ranking tbody tr")).to_have_count(1)
    player.close_dialog()
    player.page.click("#level")
    expect(player.dialog.locator("#saved-games li")).to_have_count(6)
    # The seventh save is an account's finished ranked game.
    assert any(key.startswith("user/ada/save/") for key in player.page.evaluate(ON_STORE, {}))


def test_two_tabs_share_a_game_and_lose_no_move(player, new_player):
    board = player.visit("?level=intermediate").start_random()
    other = new_player(beside=player).visit()
    mines = board.grid.cells(board.mine_mask)
    player.click(mines[0])
    other.expect_face(mines[0], "flag")
    other.click(mines[1])
    player.expect_face(mines[1], "flag")

    other.page.click("#new-game")
    second = other.start_random()
    player.finish(board)
    other.lose(second)
    expect(other.page.locator("#result-fault")).not_to_be_empty()
    figures = player.statistics().locator(".figures dd")
    expect(figures).to_have_text(["2", "1", "50%", "0", "1"])
    expect(player.dialog.locator(".ranking tbody tr")).to_have_count(1)


def test_an_unreadable_save_is_set_aside_with_a_notice(player):
    player.visit("?level=expert").start_random()
    [key] = (key for key in player.stored("save/") if key.endswith("/game"))
    player.store({key: '{"version": 99}'})
    player.reload().expect_notice("set aside")
    player.expect_status("ready")
    player.start_random()
    assert '{"version": 99}' in player.stored("aside/").values()


@pytest.mark.parametrize("script", [BLOCKED, DENIED, FULL], ids=["blocked", "denied", "full"])
def test_without_storage_the_game_is_playable_with_a_notice(new_player, script):
    player = new_player(script=script)
    board = player.start_seeded()
    player.expect_notice("Storage is blocked or full")
    player.finish(board)
    player.menu("Records")
    expect(player.games_listed).to_have_count(1)
    player.close_dialog()
    player.menu("Settings", "Backup")
    assert b"game/beginner/" in gzip.decompress(player.saved_by("Save a backup"))
