"""Players' stores in a real IndexedDB: the migration, erasing, and input past the limits."""

import gzip
import json

from playwright.sync_api import expect

from tests.e2e.hosts import DROP_REPLY, PASS
from tests.e2e.player import PHONE
from tests.ui.logs import LOG
from tests.ui.old_releases import stored
from ui.records.record import record_of

DEEP = "[" * 20_000
REFUSING = "navigator.storage.persist = async () => false"


def games_in_history(player):
    return player.dialog.get_by_role("button", name="Delete this game")


def test_the_last_release_s_games_are_moved_though_one_of_them_would_kill_python(player):
    old = stored("store-players-v3.json")
    loss = max(key for key in old if key.startswith("game/beginner/"))
    late = {loss: old.pop(loss)}
    player.visit().store(old | {"game/expert/deep": DEEP}, "")
    player.visit("?level=expert").expect_status("playing")
    player.menu("Records")
    expect(games_in_history(player)).to_have_count(1)
    assert DEEP in player.stored("aside/").values()

    # As a tab of that release tells the others of a write.
    player.store(late, "")
    player.page.evaluate("new BroadcastChannel('minesweeper').postMessage('game/')")
    expect(games_in_history(player)).to_have_count(2)


def test_a_backup_with_deep_json_stops_neither_the_import_nor_the_next_start(player):
    head = {"format": "minesweeper-backup", "version": 3, "settings": {}}
    save = {"save/beginner/a/game": DEEP, "save/beginner/a/state": DEEP}
    lines = map(json.dumps, (head, {"game/beginner/a": DEEP}, save, {"end": True}))
    player.visit().menu("Settings", "Backup")
    player.pick(("deep.jsonl.gz", gzip.compress("\n".join(lines).encode())))
    expect(player.dialog).to_contain_text("set aside: 2")
    player.pick(("deep.jsonl", json.dumps(head)[:-1].encode() + b',"x":' + DEEP.encode()))
    expect(player.dialog).to_contain_text("far more than any history")
    player.close_dialogs()
    expect(player.reload().statistics()).to_contain_text("best times and progress")


def test_a_player_is_offered_a_backup_once_and_can_erase_deleted_games(new_player):
    player = new_player(device=PHONE, script=REFUSING).visit()
    for _ in range(3):
        player.page.click("#new-game")
        player.lose(player.start_random())
    player.wait_until("localStorage['minesweeper.told-of-storage']")
    expect(player.page.locator("#notice")).to_be_empty()
    player.press("New game")
    player.press("Protect them")
    player.press("Install the app")
    expect(player.dialog).to_contain_text("Save a backup first")
    with player.page.expect_download():
        player.press("Save a backup")
    expect(player.dialog).to_contain_text("Finished games in it: 3.")
    player.close_dialogs()

    player.menu("Records")
    games_in_history(player).first.click()
    player.press("Deleted games (1)")
    player.press("Empty")
    expect(player.dialog).to_contain_text("Games to erase for good: 1.")
    player.press("Erase")
    expect(games_in_history(player)).to_have_count(2)
    expect(player.dialog.get_by_role("button", name="Deleted games")).to_have_count(0)
    assert len(player.stored("game/")) == len(player.stored("log/")) == 2


def test_practice_from_the_end_of_a_win_has_no_time_and_is_shared_as_a_board(player):
    board = player.start_seeded()
    player.finish(board)
    player.more("Replay")
    player.page.keyboard.press("End")
    player.press("Practise from here")
    player.finish(board)
    expect(player.page.locator("#result .time")).to_have_text("Practice")
    player.press("Share")
    link = player.dialog.locator("#share-link").get_attribute("href")
    assert "board=" in link and "race=" not in link
    expect(player.dialog).not_to_contain_text("I cleared")
    player.close_dialog()
    player.more("Numbers")
    expect(player.dialog.locator(".figures dd").first).to_have_text("–")


def test_empty_erases_only_the_deleted_games_that_fit_the_filter(player):
    model = record_of("", LOG, mode="expert", source="random", ended=0)
    games = [model._replace(id=outcome, outcome=outcome) for outcome in ("won", "lost")]
    deletions = {f"deleted/{game.id}/mark": "" for game in games}
    player.visit().store({game.key: game.to_json() for game in games} | deletions)
    player.reload().menu("Records", "Deleted games (2)").get_by_label("Result").select_option(
        "lost"
    )
    player.press("Empty")
    player.press("Erase")
    expect(player.dialog.get_by_label("Result")).to_have_count(0)
    assert [*player.stored("game/")] == ["game/expert/won"]


def test_the_offer_after_signing_in_leaves_out_the_games_that_sync_brings(new_player, network):
    first, second = (new_player(network.url).visit() for _ in range(2))
    for player in (first, second):
        player.store(stored("store-digest-v1.json"), "")
        player.reload()
    first.join("Ada")
    expect(first.menu("Account")).to_contain_text("Everything is synced")
    network.fault = lambda path: DROP_REPLY if "/sync/" in path else PASS
    second.menu("Join the leaderboards").get_by_label("Account key").fill(first.key)
    second.page.keyboard.press("Enter")
    expect(second.page.locator("#adoption")).to_contain_text("14 games")
    network.fault = lambda _: PASS
    expect(second.page.locator("#adoption")).not_to_contain_text("14 games")
