"""A move comes only from an input that meant it, whatever other fingers, buttons and keys do."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.controls.fake_surface import IN_PLAY, FakeSurface, at
from ui.controls.board_guard import DOUBLE_PRESS_MS, LONGEST_RUN_MS
from ui.controls.input_router import LATE_INPUT_MS, InputRouter
from ui.controls.keyboard import Key
from ui.controls.touch import TAP_SLOP

CELL = (5, 5)
TOOLBAR = (180, 400)
SWITCH = (340, 400)
HOLD_MS = 350


class Page:
    """A board with a game in play, and a clock that only the test moves."""

    def __init__(self, flag_mode=False):
        self.surface = FakeSurface(IN_PLAY, flag_mode=flag_mode)
        self.router, self.acts, self.now = InputRouter(self.surface), self.surface.acts, 1000

    def wait(self, milliseconds):
        for _ in range(milliseconds // 10):
            self.now += 10
            self.router.touch.frame(self.now)

    def down(self, point, finger=1, on_board=True, first=True, button=None):
        self.router.finger_down(
            finger, point, self.now, on_board=on_board, first=first, button=button
        )

    def fingers(self, script, **places):
        """A capital puts that finger down and a small letter lifts it. Numbers are waits."""
        for step in script.split():
            if step.isdigit():
                self.wait(int(step))
                continue
            point, first = places[step.lower()], not self.router.touch.touching
            if step.isupper():
                button = self.switch_mode if point == SWITCH else None
                self.down(point, ord(step), point not in (TOOLBAR, SWITCH), first, button)
            else:
                self.router.finger_up(ord(step.upper()), point, self.now)

    def switch_mode(self):
        self.surface.settings.set("flag_mode", not self.surface.settings.flag_mode)
        self.router.mode_changed()

    def tap(self, point, on_board=True):
        self.down(point, on_board=on_board)
        self.wait(60)
        self.router.finger_up(1, point, self.now)

    def press(self, point, button="left", on_board=True, control=False, held=1):
        self.router.button_down(
            button, point, self.now, on_board=on_board, control=control, held=held
        )

    def click(self, point, on_board=True):
        self.press(point, on_board=on_board)
        self.wait(60)
        self.router.button_up("left", point, self.now)

    def key(self, name, focus="board", **more):
        return self.router.key_down(Key(name, self.now, focus, **more))

    def lose(self):
        self.surface.position = IN_PLAY._replace(status="lost")
        self.router.board_changed(self.now, unawares=True)


places = st.sampled_from([at(*CELL), (229, 230), at(7, 5), at(2, 8), TOOLBAR])
steps = st.tuples(
    st.sampled_from(["down", "down", "move", "up", "up", "taken"]),
    st.sampled_from([1, 1, 1, 2, 3]),
    places,
    st.sampled_from([10, 50, 200, 400]),
    st.booleans(),
)


def meant(touches):
    """The moves in a list of touches, by the plain definition, in the order in which they began."""
    fingers, anchors, presses, moves = {}, {}, {}, {}
    for order, (kind, finger, point, time) in enumerate(touches):
        for each, (began, _, since) in list(presses.items()):
            if time - since >= HOLD_MS:
                del presses[each]
                if len(fingers) == 1:
                    moves[began] = "hold"
        if kind == "down":
            fingers[finger] = point
            anchors = dict(fingers)
            if point != TOOLBAR:
                presses[finger] = order, point, time
        elif kind == "taken":
            presses.pop(finger, None)
            del fingers[finger]
        else:
            fingers[finger] = point
            start = presses[finger][1] if finger in presses else anchors[finger]
            if math.dist(point, start) > TAP_SLOP:
                presses.clear()
        if kind == "up":
            del fingers[finger]
            if finger in presses:
                moves[presses.pop(finger)[0]] = "tap"
    return [moves[order] for order in sorted(moves)]


@settings(max_examples=1500)
@given(st.lists(steps, max_size=14))
def test_fingers_make_the_moves_that_they_meant_and_a_busy_page_adds_none(sequence):
    """In a step that is marked busy, the page draws no frame until it has the step's event."""
    page, touches, fingers, ever_busy = Page(), [], set(), False
    endings = [("taken", finger, TOOLBAR, 10, False) for finger in (1, 2, 3)]
    for kind, finger, point, delay, busy in sequence + endings:
        if (finger in fingers) == (kind == "down"):
            continue
        ever_busy |= busy
        if busy:
            page.now += delay
            # The worst case: one frame overtakes the event.
            page.router.touch.frame(page.now + 500)
        else:
            page.wait(delay)
        touches.append((kind, finger, point, page.now))
        if kind == "down":
            page.down(point, finger, on_board=point != TOOLBAR, first=not fingers)
            fingers.add(finger)
        elif kind == "taken":
            page.router.finger_lost(finger)
            fingers.remove(finger)
        else:
            page.router.touch.move(finger, point)
        if kind == "up":
            page.router.finger_up(finger, point, page.now)
            fingers.remove(finger)
            if any(touch[0] == "down" and touch[2] == TOOLBAR for touch in touches):
                # A touch where that finger lifted would be half of a double tap, but for this key.
                page.router.key_down(Key("shift", page.now, "page"))
        page.surface.viewport.fit()

    made = [{"open": "tap", "mark": "hold"}[intent] for intent, _ in page.acts]
    if ever_busy:
        assert made.count("tap") == meant(touches).count("tap")
        assert made.count("hold") <= meant(touches).count("hold")
    else:
        assert made == meant(touches)


@settings(max_examples=500)
@given(
    st.booleans(),
    st.lists(st.tuples(st.sampled_from(["left", "right", "middle", "move"]), places), max_size=10),
)
def test_no_button_acts_while_a_press_that_began_off_the_board_is_held(flag_mode, sequence):
    page, held = Page(flag_mode), {"left"}
    page.press(TOOLBAR, on_board=False)
    for button, point in sequence:
        if button == "move":
            page.router.mouse_moved(point, any_held=True)
        elif button in held:
            held.remove(button)
            page.router.button_up(button, point, page.now)
        else:
            held.add(button)
            page.press(point, button, on_board=point != TOOLBAR, held=len(held))
        if not held:
            break
    assert page.acts == []


@pytest.mark.parametrize("toolbar_first", [True, False])
def test_a_finger_on_the_toolbar_and_one_on_a_cell_are_a_pinch(toolbar_first):
    page = Page()
    fingers = [(1, TOOLBAR, False), (2, at(*CELL), True)]
    for order, (finger, point, on_board) in enumerate(fingers if toolbar_first else fingers[::-1]):
        page.down(point, finger, on_board, first=order == 0)
    page.wait(1000)
    page.router.touch.move(1, (180, 500))
    assert page.acts == [] and page.surface.viewport.zoomed


LEFT, RIGHT = (2, 2), (7, 6)


@pytest.mark.parametrize(
    ("script", "acts"),
    [
        ("A 50 B 10 a 50 b", [("open", LEFT), ("open", RIGHT)]),
        ("A 10 B 50 b 50 a", [("open", LEFT), ("open", RIGHT)]),
        ("B A a b", [("open", RIGHT), ("open", LEFT)]),
        ("A 50 B 10 a 20 A 10 b 50 a", [("open", LEFT), ("open", RIGHT), ("open", LEFT)]),
        ("A 50 B 10 a 400", [("open", LEFT), ("mark", RIGHT)]),
        ("A 50 B 1000 b 1000 a", []),
        ("A 300 B 100 b", [("open", RIGHT)]),
        ("E 50 A 50 a", [("open", LEFT)]),
        ("E 5000 A 50 a B 50 b e", [("open", LEFT), ("open", RIGHT)]),
        ("E 5000 A 1000 a", []),
        ("A 10 S 50 s 50 a B 50 b", [("open", LEFT), ("tap", RIGHT)]),
        ("S 10 A 50 a 50 s", [("tap", LEFT)]),
        ("S 50 A 10 s 50 a", [("tap", LEFT)]),
        ("S 10 A 50 a 350 s", [("tap", LEFT)]),
        ("S 50 A 10 s 400", [("open", LEFT)]),
        ("E 5000 S 50 s A 50 a", [("tap", LEFT)]),
        ("S 10 A 50 a 1000 s B 50 b", [("open", LEFT), ("open", RIGHT)]),
    ],
)
def test_two_thumbs_act_in_the_order_in_which_they_came_down(script, acts):
    page = Page()
    page.fingers(script, a=at(*LEFT), b=at(*RIGHT), e=TOOLBAR, s=SWITCH)
    assert page.acts == acts


def test_a_button_is_clicked_by_the_browser_or_for_overlapping_fingers_but_never_twice():
    page = Page()
    page.fingers("A S 50 a s", a=at(*LEFT), s=SWITCH)
    assert page.surface.settings.flag_mode and page.router.has_clicked(page.now)
    page.fingers("S 50 s", s=SWITCH)
    assert page.surface.settings.flag_mode and not page.router.has_clicked(page.now)


def test_thumbs_that_wobble_tap_and_do_not_zoom():
    page, (x, y) = Page(), at(*LEFT)
    placement = page.surface.viewport.placement
    page.fingers("A B", a=(x, y), b=at(*RIGHT))
    page.router.touch.move(ord("A"), (x - 2, y - 2))
    assert page.surface.viewport.placement == placement
    page.fingers("50 a b", a=(x - 2, y - 2), b=at(*RIGHT))
    assert page.acts == [("open", LEFT), ("open", RIGHT)]


@pytest.mark.parametrize("on_stage", [True, False])
def test_a_resting_finger_that_creeps_spoils_no_tap(on_stage):
    page = Page()
    page.down((2, 100), on_board=on_stage)
    for crept in range(4, 40, 4):
        page.fingers("A 50", a=at(*LEFT))
        page.router.touch.move(1, (2, 100 + crept))
        page.fingers("a 200", a=at(*LEFT))
    assert page.acts == [("open", LEFT)] * 9


def test_a_resting_finger_is_no_part_of_a_pinch_by_two_others():
    page = Page()
    page.fingers("E 1000 A B", e=TOOLBAR, a=at(3, 4), b=at(5, 4))
    page.router.touch.move(ord("B"), at(7, 4))
    assert page.surface.viewport.zoom == pytest.approx(2)


def test_a_finger_that_rested_through_the_last_game_still_keeps_a_hold_from_firing():
    page = Page()
    page.fingers("E 100", e=TOOLBAR)
    page.router.board_replaced(page.now)
    page.fingers("A 1000 a B 50 b", a=at(*LEFT), b=at(*RIGHT))
    assert page.acts == [("open", RIGHT)]


def test_a_tap_that_waits_behind_the_one_that_ends_the_game_is_dropped():
    page = Page()
    page.surface.settings.set("click_restarts", True)
    page.surface.act = lambda *_: page.lose()
    page.fingers("A B 50 b a", a=at(*LEFT), b=at(*RIGHT))
    assert page.surface.position.status == "lost" and page.surface.asked == []


def test_a_tap_resumes_a_paused_game_beside_a_resting_finger():
    page = Page()
    page.surface.covered = True
    page.fingers("E 1000 A 50 a", e=TOOLBAR, a=at(*LEFT))
    assert (page.surface.asked, page.acts) == (["uncover"], [])


def test_a_finger_that_scrolls_a_card_leaves_the_board_alone():
    page = Page()
    page.surface.viewport.zoom_by(1)
    top = page.surface.viewport.top
    page.down(TOOLBAR, on_board=False)
    page.router.touch.move(1, at(*CELL))
    assert page.surface.viewport.top == top


def test_after_a_stall_a_hold_waits_for_what_the_finger_did_meanwhile():
    for moved in (True, False):
        page = Page()
        page.down(at(*CELL))
        page.now += 500
        page.wait(50)
        assert page.acts == []
        if moved:
            page.router.touch.move(1, at(7, 5))
        page.wait(500)
        assert page.acts == ([] if moved else [("mark", CELL)])


@pytest.mark.parametrize("hand", [Page.tap, Page.click])
@pytest.mark.parametrize("first_on", ["a sheet", "the pause"])
def test_the_rest_of_a_run_of_taps_is_no_move(hand, first_on):
    page = Page()
    page.surface.covered = first_on == "the pause"
    hand(page, at(*CELL), on_board=page.surface.covered)
    assert not page.surface.covered
    for _ in range(3):
        page.wait(270)
        hand(page, (229, 230))
    assert page.acts == []
    page.wait(DOUBLE_PRESS_MS)
    hand(page, at(*CELL))
    hand(page, at(*CELL))
    assert page.acts == [("open", CELL)] * 2


def test_someone_who_goes_on_tapping_gets_through():
    page = Page()
    page.tap(at(*CELL), on_board=False)
    began = page.now
    while not page.acts and page.now - began < 5000:
        page.wait(200)
        page.tap(at(*CELL))
    assert page.now - began < LONGEST_RUN_MS + 350


def test_a_key_that_hit_no_cell_does_not_hold_up_the_next():
    page = Page()
    page.router.mouse_moved(TOOLBAR, any_held=False)
    page.key(" ", focus="page")
    page.surface.under_mouse = CELL
    page.key(" ", focus="page")
    assert page.acts == [("open", CELL)]


def test_a_quick_tap_elsewhere_or_just_after_a_toolbar_button_is_a_move():
    page = Page()
    page.tap(at(*CELL), on_board=False)
    page.tap(at(2, 2))
    page.tap((at(4, 8)[0], 378), on_board=False)
    page.tap(at(4, 8))
    assert page.acts == [("open", (2, 2)), ("open", (4, 8))]


@pytest.mark.parametrize(("flag_mode", "intent"), [(False, "mark"), (True, "open")])
@pytest.mark.parametrize("pressed", ["left", "right"])
@pytest.mark.parametrize("released", ["left", "right"])
def test_control_click_is_the_secondary_action_once(flag_mode, intent, pressed, released):
    page = Page(flag_mode)
    page.press(at(*CELL), pressed, control=True)
    page.router.button_up(released, at(*CELL), page.now)
    page.click(at(2, 2))
    assert page.acts == [(intent, CELL), ("tap" if flag_mode else "open", (2, 2))]


def test_keys_act_under_the_mouse_or_on_a_visible_cursor_and_nowhere_else():
    page = Page()
    page.click(at(*CELL))
    page.acts.clear()
    page.key(" ")
    assert page.acts == []
    page.surface.under_mouse = (2, 3)
    assert page.key("f", focus="control")
    page.key("arrowright")
    page.key("enter")
    page.key("enter", repeat=True)
    assert not page.key("enter", focus="control")
    assert page.acts == [("mark", (2, 3)), ("open", (3, 3))]

    page.tap(TOOLBAR, on_board=False)
    assert page.router.aim == "none" and not page.key(" ")
    assert len(page.acts) == 2


def test_a_key_first_brings_a_cursor_that_is_out_of_view_back():
    page = Page()
    page.surface.viewport.restore((3, 0.5, 0.5))
    page.surface.cursor = (8, 8)
    page.key(" ")
    assert page.acts == []
    page.key(" ")
    assert page.acts == [("open", (8, 8))]


@pytest.mark.parametrize("first_on", ["control", "elsewhere", "the pause"])
def test_the_second_of_two_quick_enters_is_no_move(first_on):
    page = Page()
    page.surface.covered = first_on == "the pause"
    page.key("enter", focus="board" if page.surface.covered else first_on)
    page.wait(150)
    page.key("enter")
    assert page.acts == [] and not page.surface.covered
    page.wait(DOUBLE_PRESS_MS)
    page.key("enter")
    assert len(page.acts) == 1


def test_each_edge_is_announced():
    page = Page()
    for key in ("home", "arrowleft", "pageup", "arrowup", "end", "end", "arrowdown"):
        page.key(key)
    assert page.surface.announced == [f"announce.edge.{side}" for side in ("left", "top", "right")]


@pytest.mark.parametrize("way", ["space", "click"])
def test_the_next_game_starts_only_once_no_input_can_be_meant_for_the_last(way):
    page = Page()
    page.surface.settings.set("click_restarts", True)
    page.surface.under_mouse = CELL

    def ask():
        return page.key(" ") if way == "space" else page.click(at(*CELL))

    page.router.mouse_moved(at(*CELL), any_held=False)
    page.lose()
    # The card's arrival moves the board, which must not cut the wait short.
    page.router.board_changed(page.now)
    page.wait(LATE_INPUT_MS - 10)
    ask()
    assert page.surface.asked == []
    page.wait(10)
    ask()
    page.router.board_replaced(page.now)
    ask()
    assert (page.surface.asked, page.acts) == (["next game"], [])


def test_space_on_another_cell_opens_it_at_once_after_a_restart_by_space():
    page = Page()
    page.router.mouse_moved(at(*CELL), any_held=False)
    page.lose()
    page.wait(1000)
    for cell in (CELL, (2, 2)):
        page.surface.under_mouse = cell
        page.key(" ")
    assert page.acts == [("open", (2, 2))]


def test_without_the_option_a_click_on_a_finished_board_does_nothing():
    page = Page()
    page.lose()
    page.wait(1000)
    page.click(at(*CELL))
    assert (page.surface.asked, page.acts) == ([], [])


def test_an_input_made_before_the_position_appeared_is_not_for_it():
    page = Page()
    page.router.board_replaced(page.now + 30)
    page.tap(at(*CELL))
    page.tap(at(2, 2))
    assert page.acts == [("open", (2, 2))]


def test_the_wheel_or_a_finger_ends_a_mouse_press():
    page = Page()
    page.press(at(*CELL))
    page.router.wheel(at(*CELL), (0, -100), False, page.now)
    page.router.button_up("left", at(*CELL), page.now)
    page.press(at(*CELL))
    page.tap(at(2, 2))
    page.router.button_up("left", at(*CELL), page.now)
    assert page.acts == []


def test_a_scroll_that_leaves_the_board_where_it_is_spoils_no_click():
    page = Page()
    page.press(at(*CELL))
    page.router.wheel(at(*CELL), (1, 0), False, page.now)
    page.router.button_up("left", at(*CELL), page.now)
    assert page.acts == [("open", CELL)]


def test_a_screen_reader_s_click_acts_once():
    page = Page()
    page.click(at(*CELL))
    page.router.clicked_unseen(CELL, page.now)
    page.wait(1000)
    page.router.clicked_unseen((2, 2), page.now)
    assert page.acts == [("open", CELL), ("open", (2, 2))]
