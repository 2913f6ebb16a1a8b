"""The daily board, from a friend's link to the next morning."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from engine import generate
from engine.solver import daily
from tests.e2e.player import PHONE, SHIFTED_CLOCK


def at_noon():
    """A time zone whose midnight cannot come during the test."""
    return {"timezone_id": f"Etc/GMT{datetime.now(UTC).hour - 12:+}", "script": SHIFTED_CLOCK}


def test_a_newcomer_follows_a_friend_s_link_and_sees_a_streak_the_next_morning(new_player):
    clipboard = ["clipboard-read", "clipboard-write"]
    ada = new_player(settings={}, permissions=clipboard, **at_noon()).visit()
    expect(ada.page.locator("#level-note")).to_have_text("No guessing")
    expect(ada.page.locator("#to-daily")).to_have_text("DailyNew")
    ada.page.click("#level")
    ada.dialog.get_by_role("button", name="Today's board").click()
    ada.expect_status("playing")
    day = ada.page.evaluate("new Date().toLocaleDateString('sv')")
    expect(ada.page).to_have_url(f"{ada.url}?daily={day}")
    spec, seed, x, y, rules = daily(day)
    board = generate(spec, seed, x, y, rules)
    mine = board.grid.cells(board.mine_mask)[0]
    ada.open(mine)
    expect(ada.page.locator("#stage .penalty b")).to_have_text("+30 s")
    expect(ada.page.locator("#timer")).to_have_text(re.compile("0:[3-5]"))
    ada.expect_face(mine, "exploded")
    ada.finish(board, (x, y))
    expect(ada.page.locator("#result .primary")).to_have_text("Share")
    ada.press("Share")
    ada.dialog.get_by_label("Your name").fill("Ada")
    ada.press("Copy")
    expect(ada.dialog).to_contain_text("Copied")
    shared = ada.page.evaluate("navigator.clipboard.readText()")
    lines = r"Minesweeper daily .*\nSolved in .* · 1 mine hit\n💥.{9}"
    link = re.fullmatch(rf"{lines}\n{ada.url}(\?race=[\w-]+&daily={day})", shared)[1]
    ada.close_dialog()
    ada.page.click("#to-daily")
    expect(ada.dialog.locator(".calendar .solved")).to_have_count(1)

    bo = new_player(device=PHONE, settings={}, **at_noon()).visit(link)
    expect(bo.dialog).to_contain_text("Ada cleared Minesweeper Daily")
    expect(bo.dialog.locator(".actions button")).to_have_text(["Teach me first", "Start"])
    bo.press("Start")
    bo.expect_status("playing")
    bo.finish(board, (x, y))
    card = bo.page.locator("#result")
    expect(card.locator(".cheer")).to_have_text("Daily streak: 1 day")
    expect(card).to_contain_text(re.compile(r"won by .*Your first \w+day.*Next board in 1\d h"))
    expect(card.locator(".week li")).to_have_count(7)
    expect(card.locator(".week .solved")).to_have_count(1)

    bo.reload().expect_status("ready")
    tile = bo.page.locator("#waiting button")
    expect(tile).to_contain_text("Today's board is solved")
    bo.page.evaluate("window.shift = 86_400_000")
    expect(tile).to_have_text("Today's boardDaily streak: 1 day")
    place = bo.box("#board")
    assert bo.box("#waiting").bottom <= place.top
    bo.start_random()
    expect(tile).to_be_hidden()
    assert bo.box("#board") == place


def test_the_daily_screen_follows_midnight(new_player):
    player = new_player(script=SHIFTED_CLOCK).visit()
    today = player.menu("Daily").locator(".calendar [aria-current]")
    before = today.inner_text()
    player.page.evaluate("window.shift = 86_400_000")
    expect(today).not_to_have_text(before)
    # This press comes before the screen has noticed another midnight.
    day = player.dialog.get_by_role("button", name="Play today's board").evaluate(
        """button => {
            window.shift *= 2;
            button.click();
            return new Date(Date.now()).toLocaleDateString("sv");
        }"""
    )
    player.expect_status("playing")
    expect(player.page).to_have_url(f"{player.url}?daily={day}")
