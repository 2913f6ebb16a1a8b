"""Hints, and the word on a loss."""

import math
import time
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from engine import Game, Move, Spec, probabilities
from engine.solver import Analysis
from tests.e2e.learner import WALL_LINK
from tests.e2e.player import DESKTOP, KNOWS_THE_GAME, PHONE, SMALL_PHONE, Box
from ui.game.boards.links import read_link


def marked(player, kind):
    cell = player.page.locator(f"#board [data-mark={kind}]")
    return (
        (int(cell.get_attribute("data-x")), int(cell.get_attribute("data-y")))
        if cell.count()
        else None
    )


def test_hints_and_odds_are_drawn_on_the_board_and_cost_the_best_time(player):
    board = player.start_seeded(Spec(9, 9, 14, no_guess=True))
    player.page.click("#hint")
    player.press("Answer")
    player.press("Show odds")
    game = Game(board, [Move(0, "open", 4, 4)])
    risks, beside_numbers = probabilities(game.view(), 14), game.grid.dilate(game.opened)
    expect(player.page.locator("[data-odds='100']")).to_have_count(risks.count(1))
    expect(player.page.locator("[data-odds]")).to_have_count(
        (beside_numbers & ~game.opened).bit_count()
    )

    safe = marked(player, "safe") or next(
        c for c in board.grid.cells(board.safe) if risks[c[1] * 9 + c[0]] == 0
    )
    player.click(safe)
    player.menu("Settings").get_by_label("Hints answer at once").check()
    player.close_dialog()
    player.page.keyboard.press("h")
    expect(player.page.locator("#coach")).to_contain_text("The ringed flag is wrong")
    assert marked(player, "safe") == safe
    player.click(safe)
    player.finish(board)
    expect(player.page.locator("#coach")).to_be_hidden()
    expect(player.page.locator("#result")).to_contain_text("Assisted")
    expect(player.statistics().locator(".figures dd").nth(1)).to_have_text("1")
    expect(player.dialog).not_to_contain_text("Best times")


@pytest.mark.parametrize("device", [DESKTOP, PHONE, SMALL_PHONE], ids=["desktop", "phone", "small"])
def test_each_press_of_a_hint_gives_more_and_moves_no_button(new_player, device):
    player = new_player(device=device, settings=KNOWS_THE_GAME).visit(WALL_LINK)
    card, places = player.page.locator("#coach"), set()
    player.page.click("#hint")
    for words, marks in (
        ("inside the frame", {"area"}),
        ("The pattern is 1-2-1.", {"clue"}),
        ("So the ringed cell is safe", {"clue", "pattern", "shared", "safe"}),
    ):
        expect(card).to_contain_text(words)
        cells = player.page.locator("#board [data-mark]").all()
        assert {cell.get_attribute("data-mark") for cell in cells} == marks
        places.add(
            tuple(player.box(f"#coach-{name}") for name in ("on", "second", "odds", "close"))
        )
        player.page.click("#coach-on")
    assert len(places) == 1
    player.press("1-2-1: open its lesson")
    expect(player.dialog).to_contain_text("A 1-2-1 is two 1-2s")


def test_a_loss_is_explained_and_can_be_taken_back_but_stays_in_the_statistics(player):
    board = player.start_seeded()
    before = player.faces()
    risks = probabilities(Game(board, [Move(0, "open", 4, 4)]).view(), 10)
    y, x = divmod(risks.index(1), 9)
    player.open((x, y))
    expect(player.page.locator("#result")).to_contain_text(
        "the numbers proved that cell was a mine"
    )
    lost = player.faces()

    player.press("Show me")
    assert player.faces() == before
    assert marked(player, "mine") == (x, y)
    player.press("Back")
    assert player.faces() == lost

    player.press("Take back")
    assert player.reload().faces() == before
    player.lose(board)
    player.more("Play it again")
    player.finish(board)
    expect(player.statistics().locator(".figures dd")).to_have_text(["1", "0", "0%", "0", "0"])
    expect(player.dialog.locator(".shares label")).to_have_text(["Mistake1", "Bad luck0"])


def test_show_me_keeps_all_that_it_points_at_in_view_on_a_zoomed_board(player):
    query = "width=9&height=9&mines=16&board=RxAQEBC0EAQAAgE&x=4&y=4"
    player.visit(f"?{query}").expect_status("playing")
    board = read_link(dict(parse_qsl(query)), Spec(9, 9, 16)).board
    game = Game(board, [Move(0, "open", 4, 4)])
    while safe := set(Analysis(game.view(), 16).safe) - {(3, 0)}:
        player.open(min(safe))
        game.apply(Move(0, "open", *min(safe)))
    for cell in ((6, 4), (8, 4), (8, 5)):
        player.click(cell)
    player.open((7, 4))
    player.expect_status("lost")
    for _ in range(4):
        player.page.keyboard.press("+")

    player.press("Show me")
    expect(player.page.locator("#coach")).to_contain_text("The crossed flag had no mine")
    assert (marked(player, "misplaced"), marked(player, "mine")) == ((8, 5), (7, 5))
    for onward in ("Why?", "Back"):
        for cell in player.page.locator("#board [data-mark]").all():
            expect(cell).to_be_in_viewport(ratio=0.9)
        player.press(onward)


def test_no_button_lies_over_a_hint_in_the_corner(new_player):
    player = new_player(device=PHONE, settings=KNOWS_THE_GAME)
    player.visit(f"?level=expert&x=27&y=3&seed={2:064x}").expect_status("playing")
    player.page.click("#hint")
    expect(player.page.locator("[data-mark=guess]")).to_be_in_viewport(ratio=1)
    for cover in ("#zoom-fit", ".extent.across", ".extent.down"):
        assert not player.box("[data-mark=guess]").overlaps(player.box(cover))

    # The odds come into view too, from the far end of a zoomed board.
    player.page.keyboard.press("Escape")
    player.cell((27, 3)).focus()
    for key in ("+", "+", "+", "+", "Control+Home"):
        player.page.keyboard.press(key)
    expect(player.cell((27, 3))).not_to_be_in_viewport()
    player.page.keyboard.press("o")
    expect(player.page.locator("[data-odds]").first).to_be_attached()
    stage, figures = player.box("#stage"), player.page.locator("[data-odds]").all()
    boxes = (figure.bounding_box() for figure in figures)
    assert any(stage.overlaps(Box(b["x"], b["y"], b["x"], b["y"])) for b in boxes)


def test_a_lost_chord_leads_to_the_best_guess_and_a_double_tap_on_why_stays_there(new_player):
    player = new_player(device=PHONE, settings=KNOWS_THE_GAME)
    player.visit("?level=beginner&board=AQLBAgCEAAAACAE&x=1&y=0").expect_status("playing")
    for cell in ((0, 1), (2, 0), (1, 0)):
        player.tap(player.centre(cell))
    player.press("Show me")
    expect(player.page.locator("#coach-on")).to_have_text("Why?")
    point, began = player.box("#coach-on").middle, time.time()
    for at in (began, began + 0.2):
        player.tap(point, at=at)
        expect(player.page.locator("#coach .mark-legend")).to_contain_text("likeliest to win")
    player.page.wait_for_timeout(600)
    assert marked(player, "guess") == (8, 0)
    ring, cell = player.box(".rings [data-key=guess]"), player.box("[data-mark=guess]")
    assert math.dist(ring.middle, cell.middle) < 1
    player.tap(player.box("#coach-on").middle)
    expect(player.page.locator("#coach")).to_be_hidden()


def test_a_ranked_game_is_given_up_for_a_hint_only_after_a_warning(new_player, server):
    player = new_player(server.url).visit()
    player.join("Ada")
    board = player.start_ranked()
    player.page.click("#hint")
    player.press("Cancel")
    expect(player.page.locator("#level-note")).to_have_text("Ranked")
    assert player.page.locator("[data-mark]").count() == 0
    player.page.click("#hint")
    player.press("Use help")
    expect(player.reload().page.locator("#level-note")).to_have_text("Assisted")
    player.finish(board)
    player.expect_verdict("local")
