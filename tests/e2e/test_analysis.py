"""The analysis board, from entering a position to a friend opening its link."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from engine import probabilities
from tests.e2e.player import KNOWS_THE_GAME, SMALL_PHONE

BOARD = "#analysis"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def rows(player, board=BOARD):
    faces, lines = player.faces(board), {}
    for x, y in sorted(faces):
        lines[y] = lines.get(y, "") + {"covered": ".", "flag": "F"}.get(faces[x, y], faces[x, y])
    return list(lines.values())


def test_a_phone_enters_a_position_offline_and_a_friend_opens_its_link(new_player, static_host):
    player = new_player(static_host.site_url, SMALL_PHONE, KNOWS_THE_GAME).visit()
    player.wait_until_offline_ready()
    static_host.close()
    page, text = player.page, player.page.locator("#analysis-text")
    player.menu("Analyse", "New board")
    for name, value in {"Width": "3", "Height": "4", "Mines": "3"}.items():
        player.dialog.get_by_label(name).fill(value)
    player.press("Use this size")

    page.get_by_role("radio", name="0").tap()
    start, end = player.centres((0, 3), (2, 3), board=BOARD)
    player.touch("Start", start)
    player.touch("Move", end)
    player.touch("End")
    for face, cells in {"1": [(0, 2), (2, 2)], "2": [(1, 2)]}.items():
        page.get_by_role("radio", name=face).tap()
        for point in player.centres(*cells, board=BOARD):
            player.tap(point)
    assert rows(player) == ["...", "...", "121", "000"]
    player.press("Best click")
    expect(text).to_contain_text("So the ringed cell is safe")
    expect(player.cell((1, 1), BOARD)).to_have_attribute("data-best", "")
    risks = page.eval_on_selector_all("[data-risk]", "all => all.map(cell => +cell.dataset.risk)")
    assert risks == pytest.approx(probabilities(rows(player), 3)[:6], abs=1e-4)

    player.tap(player.centre((0, 0), BOARD))
    expect(text).to_contain_text("a mine risk of 33%")
    page.tap("[data-number='2']")
    expect(player.cell((1, 0), BOARD)).to_have_attribute("data-risk", "1.000000")
    player.press("Back")
    player.press("Share")
    query = urlsplit(page.get_attribute("#share-link", "href")).query
    assert query == "position=3-HHH-HHH-121-000"

    friend = new_player(settings=KNOWS_THE_GAME).visit(f"?{query}")
    page, text = friend.page, friend.page.locator("#analysis-text")
    expect(text).to_contain_text("1-2-1")
    friend.press("Edit")
    page.keyboard.type("8")
    expect(friend.cell((1, 1), BOARD)).to_have_attribute("data-mark", "conflict")
    page.keyboard.press("Control+z")
    page.keyboard.type("f")
    assert rows(friend.reload()) == ["...", "..F", "121", "000"]

    page.evaluate(DROP, ["other game.txt", ".1*\n.1*\n.1*\n.1*"])
    friend.press("Covered")
    friend.dialog.get_by_label("How many mines").fill("2")
    page.keyboard.press("Enter")
    expect(text).to_contain_text("cells are safe")
    friend.press("Play it out")
    friend.expect_status("playing")
    assert rows(friend, "#board") == ["01."] * 4

    friend.open((2, 0))
    friend.press("More")
    friend.press("Analyse")
    expect(friend.cell((2, 0), BOARD)).to_have_attribute("data-mark", "played")
    assert rows(friend) == ["01."] * 4
    friend.close_dialog()
    friend.press("More")
    friend.press("Replay")
    page.keyboard.press("End")
    friend.press("Analyse")
    expect(friend.cell((2, 0), BOARD)).to_have_attribute("data-mark", "played")
