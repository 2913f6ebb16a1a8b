"""Backups between real browsers, and storage that fails under them."""

import gzip

from playwright.sync_api import expect

from tests.project import ROOT

FIRST_VERSION = (ROOT / "tests/fixtures/backup-v1.json").read_bytes()
KEEP_CONNECTIONS = """window.connections = new Set();
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...options) {
        connections.add(this);
        if (this.name === window.failing) throw new DOMException("lost", "UnknownError");
        return begin.apply(this, options);
    };"""
# The second file is picked in the very moment that the first is reported.
PICK_TWICE = """async ([one, other]) => {
    const picker = document.querySelector("dialog [type=file]");
    const status = document.getElementById("data-status");
    const pick = (bytes) => {
        const chosen = new DataTransfer();
        chosen.items.add(new File([new Uint8Array(bytes)], "backup.json"));
        picker.files = chosen.files;
        picker.dispatchEvent(new Event("change", {bubbles: true}));
    };
    const reported = () => new Promise((resolve) => {
        const look = () => status.textContent && resolve(status.textContent);
        new MutationObserver(look).observe(status, {childList: true});
    });
    pick(one);
    const first = await reported();
    pick(other);
    return first;
}"""


def back_up(player):
    player.menu("Settings", "Backup")
    backup = player.saved_by("Save a backup")
    player.close_dialogs()
    return backup


def restore(player, backup, expected):
    player.menu("Settings", "Backup")
    player.pick(("backup", backup))
    expect(player.dialog).to_contain_text(expected)
    player.close_dialogs()


def test_a_backup_merges_once_and_a_bad_one_changes_nothing(player, new_player):
    player.finish(player.start_seeded())
    expect(player.page.locator("#result-best")).not_to_be_empty()
    player.menu("Settings", "Backup")
    backup = player.saved_by("Save a backup")

    other = new_player().visit()
    other.menu("Settings", "Backup")
    other.pick(("backup.json", backup[:-40]))
    expect(other.dialog).to_contain_text("damaged or cut off. Nothing was changed")
    assert other.stored() == {}
    assert "New games: 1" in other.page.evaluate(PICK_TWICE, [list(backup), list(backup[:-40])])
    expect(other.dialog).to_contain_text("damaged or cut off. Nothing was changed")
    assert other.stored() == player.stored()
    other.pick(("backup.json", backup))
    expect(other.dialog).to_contain_text("New games: 0")
    assert other.stored() == player.stored()


def test_a_game_moves_to_a_new_device_goes_further_and_is_retired_by_its_win(player, new_player):
    board = player.visit("?level=expert").get_under_way()
    other = new_player().visit()
    other.start_random()
    restore(other, back_up(player), "new or further along: 1")
    expect(other.page.locator("#level-name")).to_have_text("Expert")
    assert other.faces() == player.faces()
    other.page.click("#level")
    expect(other.dialog.locator("#saved-games li")).to_contain_text("Beginner")
    other.close_dialog()

    mine = board.grid.cells(board.mine_mask)[-1]
    player.click(mine)
    restore(other, back_up(player), "new or further along: 1")
    other.expect_face(mine, "flag")

    player.finish(board)
    restore(other, back_up(player), "their game has been finished: 1")
    other.expect_status("ready")
    expect(other.statistics().locator(".ranking tbody tr")).to_have_count(1)


def test_a_guest_s_games_are_offered_to_a_player_who_signs_in(new_player, server):
    elsewhere, player = new_player(server.url).visit(), new_player(server.url).visit()
    elsewhere.join("Ada")
    restore(player, FIRST_VERSION, "New games: 2")
    player.menu("Join the leaderboards").get_by_label("Account key").fill(elsewhere.key)
    player.page.keyboard.press("Enter")
    expect(player.dialog).to_contain_text("not in your history:2 games · 1 game in progress")
    player.close_dialogs()
    # The offer is still there for a player who let it pass.
    player.menu("Records")
    player.press("Adopt as mine")
    expect(player.games_listed).to_have_count(2)
    expect(player.dialog).not_to_contain_text("Adopt")


def test_a_closed_connection_is_reopened_and_a_failing_one_is_an_error(new_player):
    player = new_player(script=KEEP_CONNECTIONS)
    player.finish(player.start_seeded())
    close = "connections.forEach((connection) => connection.close())"
    player.page.evaluate(close)
    assert b"game/beginner/" in gzip.decompress(back_up(player))
    player.page.evaluate(close)
    player.menu("Records")
    expect(player.games_listed).to_have_count(1)
    player.close_dialog()

    for database in ("minesweeper-outbox", "minesweeper"):
        player.page.evaluate("name => { window.failing = name }", database)
        player.menu("Settings", "Backup")
        player.press("Save a backup")
        expect(player.dialog).to_contain_text("No backup was made")
        player.close_dialogs()
    expect(player.menu("Daily")).to_contain_text("could not be read")
    player.close_dialog()
    expect(player.statistics()).to_contain_text("could not be read")
    player.close_dialog()
    expect(player.menu("Records")).to_contain_text("could not be read")
    player.page.evaluate("window.failing = null")
    player.press("Try again")
    expect(player.games_listed).to_have_count(1)
