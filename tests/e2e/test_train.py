"""The course, the drills and the review, by touch, mouse and keyboard."""

import json
import time

from playwright.sync_api import expect

from tests.e2e.learner import WALL_LINK, Learner
from tests.e2e.player import KNOWS_THE_GAME, PHONE, SHIFTED_CLOCK


def test_a_missed_1_2_1_is_named_found_and_met_again_tomorrow_offline(new_player, server):
    player = new_player(server.url, settings=KNOWS_THE_GAME, script=SHIFTED_CLOCK).visit()
    player.wait_until_offline_ready()
    server.kill()
    player.visit(WALL_LINK).open((2, 2))
    expect(player.page.locator("#result-fault")).to_contain_text("That was a mistake")
    player.press("Show me")
    expect(player.page.locator("#coach")).to_contain_text("The pattern is 1-2-1.")
    player.page.keyboard.press("Escape")
    player.more("Find it yourself")
    learner = Learner(player)
    learner.answer(right=False)
    assert [json.loads(each)["helped"] for each in player.stored("drilled/").values()] == [True]
    expect(player.page.locator("[data-mark=supposed-here]")).to_be_visible()
    learner.go_on()
    learner.answer()
    missed = learner.view()
    learner.go_on()

    player.page.evaluate("window.shift = 86_400_000")
    player.menu("Train", "Start training")
    learner.answer()
    expect(learner.part("text").locator(".pattern-name")).to_have_text("1-2-1")
    assert learner.view() != missed
    learner.part("text").get_by_role("button").click()
    expect(Learner(player, "lesson").part("text")).to_contain_text("two 1-2s")
    player.visit("?screen=train").dialog.get_by_text("Your progress in figures").click()
    expect(player.dialog.get_by_role("row", name="1-2-1").locator("td")).to_contain_text(
        ["67%", "s", "1"]
    )
    expect(player.page.locator("#train-daily")).to_be_enabled()


def test_a_lesson_by_touch_in_turkish_where_a_double_tap_on_next_skips_nothing(new_player):
    player = new_player(device=PHONE, settings=KNOWS_THE_GAME, locale="tr").visit("?screen=train")
    player.press("Derse başla")
    learner = Learner(player, "lesson")
    expect(learner.part("on")).to_have_text("Dene")
    # The events carry times that are far enough apart not to be a double tap, unless one is meant.
    now, places = time.time(), set()
    for number in range(1, 7):
        places.add((player.box("#lesson-on"), player.box("#lesson-stage")))
        now = max(now + 1, time.time())
        for at in (now, now + 0.15):
            player.tap(player.box("#lesson-on").middle, at=at)
        mine = next(cell for cell, risk in learner.risks().items() if risk == 1)
        expect(learner.part("status")).to_contain_text(f"{number}/6")
        now = max(now + 1, time.time())
        player.tap(player.centre(mine, learner.stage), at=now)
        expect(learner.part("text")).to_contain_text("Doğru!")
    assert len(places) == 1
    player.close_dialog()
    expect(player.dialog.locator(".course button").first).to_contain_text("Tamamlandı")
    expect(player.dialog.locator(".course [aria-current]")).to_contain_text("Hepsi güvenli")


def test_a_drill_by_keyboard_alone_survives_a_change_of_language(new_player):
    player = new_player(settings=KNOWS_THE_GAME).visit("?screen=train")
    player.page.press("#train-daily", "Enter")
    learner, keys = Learner(player), player.page.keyboard
    for _ in range(2):
        (x, y), is_mine = learner.choice()
        for key in ("Control+Home", *["ArrowRight"] * x, *["ArrowDown"] * y):
            keys.press(key)
        # Enter so soon after the one on Next would be taken for a double press.
        keys.press("f" if is_mine else "Space")
        expect(learner.part("text")).to_contain_text("Right!")
        expect(learner.part("on")).to_be_focused()
        keys.press("Enter")
    learner.wait_for_question()
    before = learner.view()
    new_player(beside=player).visit("?screen=settings").dialog.get_by_label("Türkçe").check()
    expect(learner.part("status")).to_contain_text("3/12")
    assert learner.view() == before


def test_a_double_enter_after_a_click_goes_on_once_and_answers_nothing(new_player):
    player = new_player(settings=KNOWS_THE_GAME).visit("?screen=train")
    player.page.click("#train-daily")
    learner = Learner(player)
    learner.answer()
    player.page.keyboard.press("Enter")
    # The second press carries this time, so it is a double one however slow the machine is.
    soon = time.time() + 0.25
    player.page.mouse.move(*player.centre(learner.choice()[0], learner.stage))
    for at, expected in ((soon, {"enabled": False}), (time.time() + 1, {})):
        enter = {"type": "keyDown", "key": "Enter", "timestamp": at}
        player.devtools.send("Input.dispatchKeyEvent", enter)
        player.stored()
        expect(learner.part("on")).to_be_enabled(**expected)
    assert len(player.stored("drilled/")) == 2


def test_a_timed_run_goes_on_by_itself_and_keeps_its_best_score(new_player):
    player = new_player(settings=KNOWS_THE_GAME).visit("?screen=train")
    player.page.click("#train-timed")
    learner = Learner(player)
    cell, is_mine = learner.choice()
    player.page.mouse.click(
        *player.centre(cell, learner.stage), button="left" if is_mine else "right"
    )
    expect(learner.part("status")).to_contain_text("Solved 1")
    for _ in range(3):
        learner.wait_for_question()
        # A board that has changed by itself takes no input for half a second.
        player.page.wait_for_timeout(600)
        learner.answer(right=False)
        learner.go_on()
    expect(learner.part("text")).to_contain_text("Solved: 1. That is a new best!")
    expect(player.reload().page.locator("#train-timed")).to_contain_text("Your best: 1.")


def test_the_review_spans_the_viewer_and_a_mark_leads_to_its_proof_and_its_drill(
    player, shared_data
):
    player.visit("?screen=history").pick(
        ("a.avf", (shared_data / "replays/avf-expert-02.avf").read_bytes())
    )
    expect(player.dialog.locator(".review-line")).to_contain_text("of moves were sound")
    stage, panel, line = map(player.box, ("#replay-stage", ".replay-panel", ".under-board"))
    assert line.left <= stage.left and line.right >= panel.right - 10
    assert not player.box(".under-board .tool").overlaps(stage)
    for width in (1400, 600):
        player.page.set_viewport_size({"width": width, "height": 900})
        player.box(".timeline")
        marks = player.page.locator("#replay-marks button")
        boxes = [
            player.box(f"#replay-marks :nth-child({n + 1} of button)") for n in range(marks.count())
        ]
        assert len(boxes) > 1 and not any(a.overlaps(b) for a in boxes for b in boxes if a is not b)
    player.dialog.locator(".review-line button").first.click()
    expect(player.page.locator("#replay-moment")).to_contain_text("A pause of 1.40 s")
    expect(player.page.locator("#replay-stage [data-mark=clue]").first).to_be_visible()
    player.press("Find it yourself")
    Learner(player).answer()
    expect(Learner(player).part("note")).to_contain_text("You had help")
