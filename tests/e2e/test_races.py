"""Races between two browsers, on a host with no server."""

import re

from playwright.sync_api import expect

from engine import LEVELS, Game, Move, generate
from tests.e2e.player import KNOWS_THE_GAME, PHONE, faces, winning_cells

NAME = "<img src=x> Işık"


def link_under(player, name):
    player.dialog.get_by_label("Your name").fill(name)
    link = player.dialog.locator("#share-link").get_attribute("href")
    player.close_dialogs()
    return link


def follow(player, link):
    return player.visit(link.removeprefix(player.url))


def test_two_friends_trade_a_result_and_a_rematch(new_player, static_host):
    ada = new_player(static_host.site_url, settings=KNOWS_THE_GAME)
    bo = new_player(static_host.site_url, PHONE, KNOWS_THE_GAME)
    board = ada.start_seeded()
    ada.finish(board)
    ada.menu("Share")
    link = link_under(ada, NAME)

    card = follow(bo, link).page.locator("#race")
    expect(bo.dialog.locator("h2")).to_have_text(f"{NAME} challenges you")
    expect(bo.dialog.locator(".actions button")).to_have_text(["Start"])
    bo.press("Start")
    expect(card.locator("h2")).to_have_text(re.compile(rf"{NAME} cleared it in [\d.]+ s"))
    opening = Game(board, [Move(0, "open", 4, 4)])
    assert bo.faces() == faces(opening)
    first, *rest = winning_cells(board, (4, 4))
    bo.open(first)
    opening.apply(Move(0, "open", *first))
    bo.wait_until("document.getElementById('race-rival').position == 1")
    expect(card.locator("#race-gap")).to_contain_text("behind")
    assert bo.faces() == faces(opening)

    expect(bo.reload().page.locator("#race h2")).to_contain_text(NAME)
    bo.open(*rest)
    headline = bo.page.locator("#result h2")
    expect(headline).to_have_text(re.compile(rf"{NAME} won by [\d.]+ s"))
    expect(bo.page.locator(".card:visible")).to_have_count(1)
    verdict = headline.inner_text()
    expect(bo.page.locator("#announcer")).to_have_text(verdict)
    bo.more("Race result")
    expect(bo.dialog.locator(".curves path")).to_have_count(2)
    bo.close_dialog()
    bo.more("New game")
    bo.menu("Records").get_by_role("button", name="Won").click()
    expect(bo.dialog).to_contain_text(verdict)
    bo.press("Send result")

    follow(ada, link_under(bo, "Bo"))
    expect(ada.dialog.locator(".outcome h2")).to_have_text(verdict.replace(NAME, "You"))
    ada.press("Rematch")
    expect(ada.page.locator("#race")).to_contain_text("set a time")
    ada.expect_status("playing")
    seed = bytes.fromhex(re.search("seed=([0-9a-f]+)", ada.page.url)[1])
    second = generate(LEVELS["beginner"], seed, 4, 4)
    ada.lose(second)
    ada.press("Send it")
    expect(ada.dialog.get_by_label("Your name")).to_have_value(NAME)
    follow(bo, link_under(ada, ""))
    bo.press("Start")
    expect(card.locator("h2")).to_contain_text("Your rival solved")
    bo.finish(second)
    expect(headline).to_contain_text("You won")


def test_a_link_that_was_cut_off_says_so_and_starts_no_race(player):
    player.finish(player.start_seeded())
    player.menu("Share")
    follow(player, link_under(player, "Ada")[:-12])
    expect(player.page.locator("body")).to_contain_text("cut off or changed")
    expect(player.page.locator("#race")).to_be_hidden()
