"""Slips that must make no move. Each test ends with a move that is meant, which must be made."""

import time

import pytest
from playwright.sync_api import expect

from engine import LEVELS
from tests.e2e.player import DESKTOP, KNOWS_THE_GAME, PHONE

EXPERT = LEVELS["expert"]
CLASSIC = KNOWS_THE_GAME | {"flag_mode": False}
BLOCK_AFTER_A_TOUCH = """addEventListener("touchstart", () => setTimeout(() => {
    const until = performance.now() + 500;
    while (performance.now() < until);
}), {once: true})"""
CURSOR_IS_DRAWN = "getComputedStyle(document.activeElement).outlineStyle !== 'none'"


def covered_cells(player, board):
    """Safe ones that open no others, from the middle of the board."""
    faces = player.faces()
    cells = board.grid.cells(board.safe & ~board.zeros)
    return [cell for cell in cells if faces[cell] == "covered" and cell[0] > 12 and cell[1] > 5]


def send_click(player, point, at):
    for kind, time_stamp in (("mousePressed", at), ("mouseReleased", at + 0.05)):
        event = {"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1}
        player.devtools.send("Input.dispatchMouseEvent", event | {"timestamp": time_stamp})


@pytest.mark.parametrize("other_finger", ["#toolbar", "#coach p"])
def test_a_pinch_with_one_finger_off_the_board(new_player, other_finger):
    player = new_player(device=PHONE, settings=KNOWS_THE_GAME | {"hold_ms": 1000})
    board = player.start_seeded(EXPERT)
    player.page.click("#hint")
    before, [cell, *_] = player.faces(), covered_cells(player, board)
    expect(player.page.locator(other_finger).first).to_be_attached()
    off_board = player.box(other_finger).middle
    for order in (1, -1):
        first, second = (off_board, player.centre(cell))[::order]
        player.touch("Start", first)
        player.touch("Start", first, second)
        player.page.wait_for_timeout(1300)
        player.touch("End")
    assert player.faces() == before
    player.touch("Start", player.centre(cell))
    player.expect_face(cell, str(board.number(*cell)))


def test_a_swipe_while_the_page_is_busy_is_a_pan(new_player):
    player = new_player(device=PHONE, settings=KNOWS_THE_GAME)
    board = player.start_seeded(EXPERT)
    player.page.keyboard.press("+")
    before, [cell, *_] = player.faces(), covered_cells(player, board)
    x, y = player.centre(cell)
    player.page.evaluate(BLOCK_AFTER_A_TOUCH)
    began = time.time()
    player.touch("Start", (x, y), timestamp=began)
    player.touch("Move", (x, y - 60), timestamp=began + 0.1)
    player.touch("End", timestamp=began + 0.6)
    assert player.faces() == before
    assert player.centre(cell) == pytest.approx((x, y - 60), abs=2)


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_the_second_half_of_a_double_tap_on_what_lay_over_the_board(new_player, device):
    player = new_player(device=device, settings=CLASSIC | {"hold_ms": 1000})
    board = player.visit("?level=expert").start_random()
    player.click(board.grid.cells(board.mine_mask)[0], "right")
    before = player.faces()

    def press(point, at):
        if device is PHONE:
            player.tap(point, at=at)
        else:
            send_click(player, point, at)

    for opener, target in (("#pause", "#veil h2"), ("#level", "[aria-current]"), ("#menu", None)):
        player.page.click(opener)
        stage = player.box("#board")
        point = player.box(target).middle if target else (stage.left + 30, stage.top + 30)
        began = time.time()
        press(point, began)
        expect(player.page.locator("dialog, .stage.covered")).to_have_count(0)
        # A busy page gets to the second half late, but it bears its own time.
        player.page.wait_for_timeout(600)
        press(point, began + 0.2)
        assert player.faces() == before
        moves = [key for key in player.stored("save/") if "/move/" in key]
        assert len(moves) == 2

    [cell, *_] = covered_cells(player, board)
    press(player.centre(cell), time.time())
    player.expect_face(cell, str(board.number(*cell)))


def test_the_second_half_of_a_double_tap_presses_no_button_that_appears_under_it(new_player):
    player = new_player(device=PHONE, settings=KNOWS_THE_GAME).visit("?level=expert")
    player.get_under_way()
    position, point = player.faces(), player.box("#new-game").middle
    player.menu()
    began = time.time()
    for at in (began, began + 0.2):
        player.tap(point, at=at)
        expect(player.page.locator("dialog")).to_have_count(0)
    player.page.wait_for_timeout(600)
    assert player.faces() == position
    player.tap(point)
    player.expect_status("ready")

    # The board takes no focus from a touch, and must not leave it on New game.
    player.tap(player.centre((4, 4)))
    player.expect_status("playing")
    player.page.keyboard.press("Space")
    assert player.page.get_attribute("#board", "data-status") == "playing"


def test_control_click_is_the_secondary_action_once(new_player):
    player = new_player(settings=CLASSIC)
    board = player.start_seeded(EXPERT)
    before, [cell, other, *_] = player.faces(), covered_cells(player, board)
    player.page.keyboard.down("Control")
    player.page.mouse.move(*player.centre(cell))
    player.page.mouse.down()
    player.cell(cell).dispatch_event("contextmenu", {"ctrlKey": True})
    player.page.keyboard.up("Control")
    player.page.mouse.up()
    player.click(other)
    assert player.faces() == before | {cell: "flag", other: str(board.number(*other))}


def test_keys_act_under_the_mouse_or_on_a_cursor_that_is_drawn(new_player):
    player = new_player(device=DESKTOP | {"has_touch": True}, settings=KNOWS_THE_GAME)
    board, page = player.start_seeded(EXPERT), player.page
    clicked, hovered, *_ = covered_cells(player, board)
    for _ in range(2):
        player.click(clicked)
    before = player.faces()
    page.mouse.move(3, 890)
    page.keyboard.press("Space")
    assert player.faces() == before and not page.evaluate(CURSOR_IS_DRAWN)

    # The focus is now on a button, which the key must not press.
    page.dblclick("#flag-mode")
    corner = player.cell(hovered).bounding_box()
    page.mouse.move(corner["x"] + 1, corner["y"] + 1)
    page.keyboard.press("Space")
    before |= {hovered: str(board.number(*hovered))}
    assert player.faces() == before and not page.evaluate(CURSOR_IS_DRAWN)
    expect(page.locator("#flag-mode")).to_have_attribute("aria-pressed", "true")

    page.keyboard.press("Control+End")
    page.mouse.move(corner["x"] + 1, corner["y"] + 1)
    assert page.evaluate(CURSOR_IS_DRAWN)
    page.keyboard.press("f")
    player.tap(player.centre(hovered))
    page.keyboard.press("f")
    assert player.faces() == before | {(29, 15): "flag"} and not page.evaluate(CURSOR_IS_DRAWN)


def test_a_slide_inside_one_zoomed_tile_is_a_click(new_player):
    player = new_player(settings=CLASSIC)
    board, mouse = player.start_seeded(EXPERT), player.page.mouse
    player.page.click("#zoom-in")
    [cell, *_] = covered_cells(player, board)
    x, y = player.centre(cell)
    assert player.cell(cell).bounding_box()["width"] >= 64
    mouse.move(x - 10, y)
    mouse.down()
    mouse.move(x + 10, y, steps=4)
    mouse.up()
    player.expect_face(cell, str(board.number(*cell)))
    assert player.centre(cell) == (x, y)


def test_back_closes_the_top_screen_and_screens_have_addresses(player):
    page, dialogs = player.page, player.page.locator("dialog")
    for screen, title in (("history", "Records"), ("daily", "Daily")):
        player.visit(f"?level=expert&screen={screen}")
        expect(player.dialog).to_have_attribute("aria-label", title)
        page.go_back()
        expect(dialogs).to_have_count(0)
        expect(page).to_have_url(f"{player.url}?level=expert")

    player.get_under_way()
    position = player.faces()
    player.menu("Settings", "About")
    player.wait_until("history.state.endsWith(' 2')")
    page.go_back()
    expect(player.dialog).to_have_attribute("aria-label", "Settings")
    expect(player.reload().dialog).to_have_attribute("aria-label", "Settings")
    player.close_dialog()
    player.wait_until("!history.state.includes(' ')")
    assert player.faces() == position
    # Closing the screen has left no entry behind, so Back goes to the page before.
    page.evaluate("window.samePage = true")
    page.go_back()
    assert not player.ready().page.evaluate("window.samePage")


def test_a_screen_reader_hears_a_cell_s_place_and_the_edge(player):
    keys, announcer = player.visit("?level=expert").page.keyboard, player.page.locator("#announcer")
    for key in ("ArrowDown", "Control+Home", "ArrowRight"):
        keys.press(key)
    expect(player.page.locator(":focus")).to_have_attribute(
        "aria-label", "Covered, row 1, column 2"
    )
    heard = []
    for _ in range(2):
        keys.press("ArrowUp")
        expect(announcer).to_have_text("Top edge of the board")
        heard.append(announcer.text_content())
    # A live region that does not change is not read again.
    assert heard[0] != heard[1]


def test_the_keydown_that_autofill_sends_is_no_key(player):
    player.start_seeded()
    player.page.click("#hint")
    name = player.menu("Join the leaderboards").get_by_label("Name")
    name.evaluate("field => field.dispatchEvent(new Event('keydown', {bubbles: true}))")
    player.close_dialog()
    assert player.problems == []
    player.page.keyboard.press("Escape")
    expect(player.page.locator("#coach")).to_be_hidden()
