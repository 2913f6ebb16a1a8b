"""The viewer, and files in and out."""

import csv
import json

from playwright.sync_api import expect

from engine import Board, Game, Move
from engine.formats import read, write_evf, write_mbf
from tests.e2e.player import faces, winning_cells
from tests.shared_data import DATA, needs_shared_data

VIEWER = "#replay-stage"


def test_a_game_is_stepped_through_reviewed_exported_shared_and_practised(new_player, static_host):
    player = new_player(static_host.site_url)
    board = player.start_seeded()
    moves = [Move(0, "open", *cell) for cell in ((4, 4), *winning_cells(board, (4, 4)))]
    player.finish(board)
    player.page.click("#new-game")
    player.menu("History").get_by_role("button", name="Won").click()
    expect(player.page.locator(f"{VIEWER} .board")).to_have_attribute("data-status", "won")
    expect(player.dialog).to_contain_text("chance of surviving its guesses")
    assert player.page.locator("#replay-marks .needless_guess").count() > 0

    player.page.mouse.click(*player.centre((0, 0), VIEWER))
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        player.page.keyboard.press(key)
    assert player.faces(VIEWER) == faces(Game(board, moves[:3]))
    player.press("Numbers")
    expect(player.dialog.get_by_role("row", name="All")).to_contain_text(str(len(moves)))
    player.close_dialog()

    exported = read(player.saved_by("Save the replay as EVF"))
    assert (exported.board, exported.status) == (board, "won")
    assert read(player.saved_by("Save the board as MBF")).board == board
    player.press("Challenge")
    link = player.dialog.locator("code").inner_text()
    player.close_dialog()

    player.press("Practise from here")
    assert player.reload().faces() == faces(Game(board, moves[:3]))
    friend = new_player(link).visit()
    assert friend.faces() == faces(Game(board, moves[:1]))
    friend.finish(board)


@needs_shared_data
def test_every_real_file_opens_with_its_own_result_and_counts_for_nothing(player):
    expected = json.loads((DATA / "replays" / "expected.json").read_text())
    player.visit().menu("History")
    player.pick(*((name.upper(), (DATA / "replays" / name).read_bytes()) for name in expected))
    expect(player.dialog.get_by_role("listitem").first).to_be_visible(timeout=120_000)
    expect(player.dialog.get_by_role("alert")).to_be_empty()
    records = map(json.loads, player.stored("game/").values())
    games = (game for game in expected.values() if game["won"] is not None)
    assert {
        (record["outcome"] == "won", record["time_ms"], record["bbbv"]) for record in records
    } == {(game["won"], game["time_ms"], game["bbbv"]) for game in games}
    player.close_dialog()
    expect(player.menu("Statistics").locator(".figures dd").first).to_have_text("0")


def test_files_are_dropped_or_picked_and_bad_ones_are_named_in_turkish(new_player):
    board = Board.from_rows([".*.", "...", "..*"])
    game = write_evf(board, [Move(0, "open", 0, 2), Move(700, "open", 1, 0)], player="=1+1 <b>")
    player = new_player(locale="tr").visit()
    transfer = player.page.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "game.txt"));
            return transfer;
        }""",
        list(game),
    )
    player.page.dispatch_event("#stage", "drop", {"dataTransfer": transfer})
    expect(player.dialog).to_have_attribute("aria-label", "İçe aktarıldı: =1+1 <b>")
    player.close_dialog()

    player.menu("Geçmiş")
    player.pick(
        ("cut.evf", game[:40]),
        ("big.avf", bytes(9_000_000)),
        ("notes.txt", b"hello"),
        ("again.evf", game),
    )
    for cause in ("cut.evf: EVF dosyası yarıda kesilmiş", "8 MB", "notes.txt: Bu bir AVF"):
        expect(player.dialog.get_by_role("alert")).to_contain_text(cause)
    expect(player.dialog.get_by_role("listitem")).to_have_count(1)
    player.pick(("board.mbf", write_mbf(board)))
    expect(player.dialog).to_contain_text("hamle yok")
    player.press("Buradan alıştırma yap")
    player.expect_status("playing")

    player.menu("Ayarlar", "Yedekleme")
    [row] = csv.DictReader(
        player.saved_by("CSV olarak dışa aktar").decode("utf-8-sig").splitlines()
    )
    assert (row["name"], row["outcome"], row["time_ms"]) == ("'=1+1 <b>", "lost", "700")
