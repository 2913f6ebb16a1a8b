"""Mouse, touch and keyboard, through real input events."""

import math
import time

from playwright.sync_api import expect

from engine import LEVELS, Game, Move, generate
from tests.e2e.player import PHONE, SEED, faces, winning_cells

EXPERT = LEVELS["expert"]
FIRST = (4, 4)


def chordable(board):
    """An open number, and the mines around it, such that flagging them lets it open something."""
    game, grid = Game(board, [Move(0, "open", *FIRST)]), board.grid
    for cell in grid.cells(game.opened):
        around = grid.block(grid.index(*cell))
        if around & board.safe & ~game.opened:
            return cell, grid.cells(around & board.mine_mask)
    raise AssertionError("the board has no such number")


def test_expert_is_won_by_mouse_with_no_input_dropped(player):
    board = player.start_seeded(EXPERT)
    cells = list(winning_cells(board, FIRST))
    player.open(*cells)
    player.expect_status("won")
    player.expect_verdict("local")
    assert player.faces() == faces(Game(board, [Move(0, "open", *c) for c in (FIRST, *cells)]))
    expect(player.page.locator("#mines-left")).to_have_text("0")


def test_expert_is_won_by_touch_upright_on_a_phone(new_player):
    player = new_player(device=PHONE, settings={"flag_mode": False, "hold_ms": 1000})
    player.visit(f"?level=expert&seed={SEED.hex()}")
    box = player.page.locator("#board").bounding_box()
    assert box["height"] > box["width"]
    assert box["x"] >= 0 and box["x"] + box["width"] <= 390 and box["y"] + box["height"] <= 844
    for point in player.centres(FIRST, *winning_cells(generate(EXPERT, SEED, *FIRST), FIRST)):
        player.tap(point)
    player.expect_status("won")


def test_expert_is_won_by_keyboard(player):
    keys = player.page.keyboard
    player.visit(f"?level=expert&seed={SEED.hex()}")
    keys.press("ArrowDown")
    keys.press("Control+Home")
    board, (column, row) = generate(EXPERT, SEED, *FIRST), (0, 0)
    # To and fro along the rows, which takes the fewest key presses.
    cells = sorted(winning_cells(board, FIRST), key=lambda c: (c[1], c[0] * (-1) ** c[1]))
    mine = board.grid.cells(board.mine_mask)[0]
    for cell, key in ((FIRST, "Space"), (mine, "f"), *((cell, "Enter") for cell in cells)):
        for _ in range(abs(cell[0] - column)):
            keys.press("ArrowRight" if cell[0] > column else "ArrowLeft")
        for _ in range(abs(cell[1] - row)):
            keys.press("ArrowDown" if cell[1] > row else "ArrowUp")
        column, row = cell
        keys.press(key)
        if key == "f":
            expect(player.page.locator("#announcer")).to_have_text("Flagged. Mines left: 98")
    player.expect_status("won")
    keys.press("F2")
    player.expect_status("ready")


def test_classic_mouse_rules(new_player):
    player = new_player(settings={"flag_mode": False})
    board, mouse = player.start_seeded(), player.page.mouse
    number, mines = chordable(board)
    game = Game(board, [Move(0, "open", *FIRST)])

    mouse.move(*player.centre(mines[0]))
    mouse.down()
    expect(player.cell(mines[0])).to_have_class("pressed")
    mouse.move(2, 450)
    mouse.up()
    assert player.faces() == faces(game)
    assert player.page.locator(".pressed").count() == 0

    for mine in mines[1:]:
        player.click(mine, "right")
    # The 1.5 click: flag on the press, slide to the number, add the left button, let go.
    mouse.move(*player.centre(mines[0]))
    mouse.down(button="right")
    player.expect_face(mines[0], "flag")
    mouse.move(*player.centre(number))
    mouse.down()
    assert player.page.locator(".pressed").count() > 0
    mouse.up(button="right")
    mouse.move(*player.centre(board.grid.cells(board.mine_mask)[0]))
    mouse.up()
    for move in (*(Move(0, "flag", *mine) for mine in mines), Move(0, "chord", *number)):
        game.apply(move)
    assert player.faces() == faces(game)

    player.lose(board)
    assert "exploded" in player.faces().values()


def test_in_flag_mode_a_click_flags_and_buttons_in_a_chord_do_not_act(player):
    board, mouse = player.start_seeded(), player.page.mouse
    number, mines = chordable(board)
    before = player.faces()
    mouse.move(*player.centre(mines[0]))
    for first, second in (("right", "left"), ("left", "right")):
        mouse.down(button=first)
        mouse.down(button=second)
        mouse.up(button=first)
        mouse.up(button=second)
    assert player.faces() == before

    for cell in (*mines, number):
        player.click(cell)
    moves = [
        Move(0, "open", *FIRST),
        *(Move(0, "flag", *m) for m in mines),
        Move(0, "chord", *number),
    ]
    assert player.faces() == faces(Game(board, moves))

    player.page.click("#flag-mode")
    expect(player.reload().page.locator("#flag-mode")).to_have_attribute("aria-pressed", "false")


def play_with_fingers(player, script, **places):
    """A capital puts that finger down and a small letter lifts it, after a wobble."""
    down, began = {}, time.time()
    for order, step in enumerate(script):
        name, (x, y) = step.lower(), places[step.lower()]
        down[name] = {"id": list(places).index(name), "x": x + 2 * step.islower(), "y": y}
        events = {"touchStart" if step.isupper() else "touchMove": list(down.values())}
        if step.islower():
            events["touchEnd"] = [down.pop(name)]
        for kind, points in events.items():
            event = {"type": kind, "touchPoints": points, "timestamp": began + order / 100}
            player.devtools.send("Input.dispatchTouchEvent", event)


def expect_two_thumbs_to_work(player, board):
    before, place = player.faces(), player.box("#board")
    safe = [c for c in board.grid.cells(board.safe & ~board.zeros) if before[c] == "covered"]
    cells = dict(zip("abcd", safe[-4:], strict=True))
    places = dict(zip(cells, player.centres(*cells.values()), strict=True))
    places |= {"s": player.box("#flag-mode").middle, "e": (2, 2)}
    for script in ("ABab", "SCcs", "EDSdse"):
        play_with_fingers(player, script, **places)
    opened = {cells[name]: str(board.number(*cells[name])) for name in "ab"}
    assert player.faces() == before | opened | {cells["c"]: "flag", cells["d"]: "flag"}
    expect(player.page.locator("#flag-mode")).to_have_attribute("aria-pressed", "false")
    assert player.box("#board") == place


def test_a_hold_acts_once_gestures_make_no_move_and_two_thumbs_tap(new_player):
    player = new_player(device=PHONE, settings={"flag_mode": False, "hold_ms": 1000})
    board = player.start_seeded(EXPERT)
    mine = board.grid.cells(board.mine_mask)[50]
    before, (x, y) = player.faces(), player.centre(mine)

    player.touch("Start", (x, y))
    player.touch("Cancel")
    player.touch("Start", (x, y))
    player.page.evaluate("dispatchEvent(new Event('blur'))")
    player.page.wait_for_timeout(1200)
    player.touch("End")
    player.touch("Start", (x, y))
    player.touch("Move", (x + 40, y))
    player.touch("Move", (x, y))
    player.touch("End")
    player.touch("Start", (x, y), (x + 30, y))
    player.touch("Move", (x, y), (x + 15, y))
    player.touch("End")
    assert player.faces() == before

    player.touch("Start", (x, y))
    assert player.page.locator(".hold-ring").bounding_box()["width"] >= 80
    player.expect_face(mine, "flag")
    player.cell(mine).dispatch_event("contextmenu")
    player.touch("End")
    assert player.faces() == before | {mine: "flag"}
    expect_two_thumbs_to_work(player, board)


def test_a_pinch_and_a_pan_keep_the_board_under_the_fingers(new_player):
    player = new_player(device=PHONE, settings={"hold_ms": 1000})
    player.start_seeded(EXPERT)
    before, cells = player.faces(), ((13, 8), (17, 8))
    (x, upper), (_, lower) = map(player.centre, cells)
    bar = player.page.locator("#new-game").bounding_box()

    player.touch("Start", (x, upper), (x, lower))
    for step in range(1, 11):
        fingers = (x + 3 * step, upper - 10 * step), (x + 3 * step, lower + 11 * step)
        player.touch("Move", *fingers)
    player.touch("End")
    for cell, finger in zip(cells, fingers, strict=True):
        assert math.dist(player.centre(cell), finger) <= 2

    player.touch("Start", fingers[0])
    player.touch("Move", (fingers[0][0] - 70, fingers[0][1] + 50))
    player.touch("End")
    panned = player.centre(cells[0])
    assert math.dist(panned, (fingers[0][0] - 70, fingers[0][1] + 50)) <= 2
    assert player.page.locator("#new-game").bounding_box() == bar

    assert player.reload().faces() == before
    assert math.dist(player.centre(cells[0]), panned) <= 1


def test_the_wheel_and_the_buttons_zoom_and_a_drag_pans(player):
    board = player.start_seeded(EXPERT)
    mouse, mine = player.page.mouse, board.grid.cells(board.mine_mask)[50]
    before, fitted, point = player.faces(), player.cell(mine).bounding_box(), player.centre(mine)
    mouse.move(*point)
    for _ in range(8):
        mouse.wheel(0, -120)
    player.wait_until("document.querySelector('#board').getBoundingClientRect().width > 4200")
    assert math.dist(player.centre(mine), point) <= 4

    mouse.down()
    mouse.move(point[0] + 100, point[1] - 60, steps=5)
    mouse.up()
    assert math.dist(player.centre(mine), (point[0] + 100, point[1] - 60)) <= 4
    assert player.faces() == before

    player.page.click("#zoom-fit")
    expect(player.page.locator("#zoom-fit")).to_be_hidden()
    assert player.cell(mine).bounding_box() == fitted
    player.page.click("#zoom-in")
    assert player.cell(mine).bounding_box()["width"] > fitted["width"] * 1.4
