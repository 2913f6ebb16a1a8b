"""The game's main path, in the browsers that the other tests do not use."""

import json
from hashlib import sha256
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

from engine import LEVELS, Game, Move, Spec, generate, measure
from tests.browsers.drivers import firefox
from tests.browsers.player import FIRST, SEEDED_LINK, wait_until
from tests.e2e.player import SEED, faces

BEGINNER = LEVELS["beginner"]
GOLDEN = json.loads((Path(__file__).parents[1] / "engine" / "golden_boards.json").read_text())
LATEST_SEED = "select seed from games where opened_at is not null order by opened_at desc limit 1"


def start_ranked_game(player, server):
    """One that is worth a time and that is not won by its first move."""
    for _ in range(20):
        player.open_first()
        # A loaded machine can miss the second and a half that the page allows the server.
        if player.text("#level-note").startswith("Ranked"):
            [(seed,)] = server.query(LATEST_SEED)
            board = generate(BEGINNER, seed, *FIRST)
            if measure(board).bbbv >= 8:
                return board
        player.find("#new-game").click()
        player.expect("#board[data-status=ready]")
    raise AssertionError("no ranked game could be started")


def test_a_game_is_won_with_the_mouse(player):
    player.win_seeded_game()
    wait_until(player.find("#result").is_displayed, "the result")


def test_a_ranked_win_outlives_an_offline_reload_and_arrives_once(player, server):
    player.visit("?level=beginner")
    player.join("Ada")
    player.wait_until_offline_ready()
    board = start_ranked_game(player, server)

    server.kill()
    player.finish(board)
    player.expect("#result[data-verdict=queued]")

    player.reload()
    player.win_seeded_game()
    player.menu("Sent results")
    player.expect("dialog[open] .verdict.queued")
    assert server.query("select games_played, games_won from players") == [(0, 0)]

    server.start()
    player.expect("dialog[open] .verdict.verified")
    assert "Waiting: 0" in player.text("dialog[open]")
    assert server.query("select games_played, games_won from players") == [(1, 1)]


def test_seed_links_give_the_golden_boards(player):
    for golden in GOLDEN[1:4]:
        spec, first = Spec(**golden["spec"]), (golden["x"], golden["y"])
        size = "&".join(f"{name}={value}" for name, value in golden["spec"].items())
        player.visit(f"?{size}&seed={golden['seed']}")
        player.open_first(first)
        # Losing shows where every mine is.
        board = generate(spec, bytes.fromhex(golden["seed"]), *first)
        player.open(board.grid.cells(board.mine_mask)[0])
        player.expect("#board[data-status=lost]")

        shown = player.faces()
        rows = (
            "".join("*" if shown[x, y] in ("mine", "exploded") else "." for x in range(spec.width))
            for y in range(spec.height)
        )
        assert sha256("\n".join(rows).encode()).hexdigest() == golden["sha256"]


def start_seeded_game(player):
    """The engine's own copy of the game that is now on the page."""
    player.visit(SEEDED_LINK)
    player.open_first()
    return Game(generate(BEGINNER, SEED, *FIRST), [Move(0, "open", *FIRST)])


def expect_move(player, game, kind, cell):
    game.apply(Move(0, kind, *cell))
    wait_until(lambda: player.faces() == faces(game), f"{kind} at {cell}")


def test_keys_move_and_flag_and_the_wheel_zooms(player):
    game = start_seeded_game(player)
    player.actions().send_keys(Keys.HOME, Keys.UP, "f").perform()
    expect_move(player, game, "flag", (0, 3))
    player.actions().send_keys(Keys.PAGE_UP, Keys.SPACE).perform()
    expect_move(player, game, "open", (0, 0))

    fitted = player.board_width()
    over_board = ScrollOrigin.from_element(player.find("#stage"))
    player.actions().scroll_from_origin(over_board, 0, -240).perform()
    wait_until(lambda: player.board_width() > fitted * 1.1, "the wheel to zoom in")


# WebKitGTK's driver releases the left button whichever one it is asked to release.
@pytest.mark.parametrize("start_browser", [firefox], indirect=True)
def test_the_right_button_flags_and_both_or_the_middle_chord(player):
    game = start_seeded_game(player)
    grid, board = game.grid, game.board
    for buttons in ((MouseButton.LEFT, MouseButton.RIGHT), (MouseButton.MIDDLE,)):
        number = next(
            cell
            for cell in grid.cells(game.opened)
            if grid.block(grid.index(*cell)) & board.safe & ~game.opened
        )
        for mine in grid.cells(grid.block(grid.index(*number)) & board.mine_mask & ~game.flags):
            player.point_at(mine).context_click().perform()
            expect_move(player, game, "flag", mine)
        player.click_together(number, buttons)
        expect_move(player, game, "chord", number)
