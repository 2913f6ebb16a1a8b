"""Gestures and buttons, from plain samples."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Game, Move
from engine.formats import read
from tests.ui.controls.fake_surface import IN_PLAY, FakeSurface, at
from ui.controls import keyboard
from ui.controls.intents import move_kind
from ui.controls.mouse import MouseControls
from ui.controls.touch import TouchControls
from ui.controls.viewport import Room, Viewport

BUTTONS = {"l": "left", "r": "right", "m": "middle"}


def wait_with(touch, start, end):
    for now in range(start, end, 16):
        touch.frame(now)


@pytest.mark.parametrize(
    ("events", "classic", "flag_mode"),
    [
        ("L", [], []),
        ("Ll", ["open"], ["tap"]),
        ("R", ["mark"], []),
        ("Rr", ["mark"], ["open"]),
        ("Mm", ["chord"], ["chord"]),
        ("LRlr", ["chord"], ["chord"]),
        ("LRrl", ["chord"], ["chord"]),
        ("RLlr", ["mark", "chord"], ["chord"]),
        ("RLrl", ["mark", "chord"], ["chord"]),
        ("LRrRrlLl", ["chord", "chord", "open"], ["chord", "chord", "tap"]),
    ],
)
def test_buttons_in_every_order(events, classic, flag_mode):
    """A capital is a press, and a small letter a release."""
    for mode, expected in ((False, classic), (True, flag_mode)):
        surface = FakeSurface(IN_PLAY, flag_mode=mode)
        mouse = MouseControls(surface, surface.act)
        for event in events:
            (mouse.press if event.isupper() else mouse.release)(BUTTONS[event.lower()], at(5, 5))
        assert [intent for intent, _ in surface.acts] == expected


@pytest.mark.parametrize(
    ("tile", "start", "end", "clicked"),
    [(40, 0.5, 1.5, (5, 4)), (64, 0.3, 0.7, (4, 4)), (64, 0.9, 1.1, (5, 4)), (64, 0.7, 1.1, None)],
)
def test_a_click_that_slides_acts_where_it_ends_unless_it_drags_a_zoomed_board(
    tile, start, end, clicked
):
    surface = FakeSurface(IN_PLAY)
    mouse, viewport = MouseControls(surface, surface.act), surface.viewport
    viewport.carry(at(4, 4), at(4, 4), tile / 40)
    first, last = viewport.point_of(4 + start, 4.5), viewport.point_of(4 + end, 4.5)
    mouse.press("left", first)
    mouse.move(last)
    mouse.release("left", last)
    assert surface.acts == ([("open", clicked)] if clicked else [])
    assert (viewport.point_of(4 + start, 4.5) == first) == bool(clicked)


def test_a_wheel_zooms_and_a_trackpad_scroll_pans():
    surface = FakeSurface()
    mouse, viewport = MouseControls(surface, surface.act), surface.viewport
    mouse.wheel(at(4, 4), (0, -320), False, 0)
    assert viewport.zoom == 2 and viewport.cell_at(at(4, 4)) == (4, 4)
    top = viewport.top
    mouse.wheel(at(4, 4), (3, 20), False, 1000)
    mouse.wheel(at(4, 4), (0, 20), False, 1016)
    assert (viewport.zoom, viewport.top) == (2, top - 40)


@pytest.mark.parametrize(
    "name", ["avf-expert-01.avf", "avf-intermediate-01.avf", "rmv-expert-01.rmv"]
)
def test_real_players_recordings_win_through_the_live_controls(name, shared_data):
    replay = read((shared_data / "replays" / name).read_bytes())
    game = Game(replay.board)
    surface = FakeSurface(game.position, game.position.size)

    def play(intent, cell, _):
        game.apply(Move(0, move_kind(intent, surface.position, cell, False), *cell))
        surface.position = game.position

    mouse, scale = MouseControls(surface, play), 40 / replay.pointer.cell_size
    for _, event, x, y in replay.pointer.events:
        point = 6 + (x + 0.5) * scale, 6 + (y + 0.5) * scale
        if event == "mv":
            mouse.move(point)
        else:
            (mouse.press if event[1] == "c" else mouse.release)(BUTTONS[event[0]], point)
    assert game.status == "won"


@pytest.mark.parametrize(
    ("flag_mode", "milliseconds", "timer_fires", "intent"),
    [
        (True, 349, False, "tap"),
        (True, 350, False, "open"),
        (True, 900, True, "open"),
        (False, 100, False, "open"),
        (False, 900, True, "mark"),
    ],
)
def test_a_tap_or_a_hold_acts_exactly_once(flag_mode, milliseconds, timer_fires, intent):
    surface = FakeSurface(IN_PLAY, flag_mode=flag_mode)
    touch = TouchControls(surface, surface.act)
    touch.down(1, at(5, 5), 0, on_board=True, may_act=True)
    touch.move(1, (at(5, 5)[0] + 6, at(5, 5)[1]))
    if timer_fires:
        wait_with(touch, 0, 1000)
    touch.up(1, at(5, 5), milliseconds)
    wait_with(touch, 0, 1000)
    assert surface.acts == [(intent, (5, 5))]


points = st.tuples(st.integers(0, 371), st.integers(0, 371))
touches = st.tuples(st.sampled_from(["move", "up", "timer"]), st.sampled_from([1, 2]), points)


@given(st.sampled_from(["pinch", "pan", "cancel"]), st.lists(touches, max_size=12))
def test_no_move_ever_comes_of_a_pinch_a_pan_or_a_cancelled_touch(spoiler, then):
    surface = FakeSurface(IN_PLAY)
    touch = TouchControls(surface, surface.act)
    touch.down(1, at(5, 5), 0, on_board=True, may_act=True)
    if spoiler == "pinch":
        touch.down(2, at(5, 5), 5, on_board=True, may_act=True)
        touch.move(2, at(6, 5))
    elif spoiler == "pan":
        touch.move(1, at(6, 5))
    else:
        touch.cancel()
    for event, finger, point in [*then, ("up", 2, at(5, 5)), ("up", 1, at(5, 5))]:
        if event == "move":
            touch.move(finger, point)
        elif event == "up":
            touch.up(finger, point, 100)
        else:
            wait_with(touch, 0, 1000)
    assert surface.acts == []
    assert surface.viewport.zoom >= 1 and not touch.touching


def test_both_fingers_of_a_pinch_keep_their_places_on_the_board():
    surface = FakeSurface()
    touch = TouchControls(surface, surface.act)
    touch.down(1, at(3, 4), 0, on_board=True, may_act=True)
    touch.down(2, at(5, 4), 0, on_board=True, may_act=True)
    touch.move(1, (60, 186))
    touch.move(2, (300, 186))
    assert math.dist(surface.viewport.point_of(3.5, 4.5), (60, 186)) < 1e-6
    assert math.dist(surface.viewport.point_of(5.5, 4.5), (300, 186)) < 1e-6


@given(
    st.tuples(st.integers(1, 100), st.integers(1, 100)),
    st.tuples(st.integers(320, 1600), st.integers(260, 1000)),
    st.sampled_from([1, 2, 2.625]),
)
def test_any_board_fits_any_view_and_zooms_to_three_times_that(size, view, ratio):
    viewport = Viewport()
    viewport.lay_out(size, Room(*view, 56, ratio))
    for cell in ((0, 0), (size[0] - 1, size[1] - 1)):
        assert viewport.cell_at(viewport.point_of(cell[0] + 0.5, cell[1] + 0.5)) == cell
    viewport.zoom_by(20)
    assert viewport.zoom >= 3
    viewport.reveal((0, 0))
    assert viewport.cell_at(viewport.point_of(0.5, 0.5)) == (0, 0)


def test_turning_the_phone_keeps_the_same_cell_in_the_middle_and_arrows_follow_the_screen():
    viewport = Viewport()
    viewport.lay_out((30, 16), Room(390, 700, 56, 2))
    assert viewport.turned
    assert keyboard.step(viewport, (5, 5), "arrowdown", False) == (6, 5)
    assert keyboard.step(viewport, (5, 5), "home", False) == (5, 15)
    viewport.restore((3, 20.5, 3.5))
    state = viewport.state()
    viewport.lay_out((30, 16), Room(844, 330, 56, 2))
    viewport.restore(state)
    assert not viewport.turned and viewport.cell_at((422, 165)) == (20, 3)


def test_closing_in_on_a_corner_makes_it_readable_and_wastes_no_room():
    viewport = Viewport()
    viewport.lay_out((30, 16), Room(360, 380, 56, 2, docked=150))
    viewport.close_in([(0, 15)], 24)
    assert (viewport.tile, viewport.left, viewport.top) == (24, 6, 6)
    viewport.close_in([(1, 14), (2, 12)], 24)
    assert viewport.placement == (24, 6, 6)


@pytest.mark.parametrize("zoom_steps", [0, 1, 4])
@pytest.mark.parametrize("other", [(3, 4), (12, 15), (20, 2), (29, 15)])
def test_closing_in_shows_every_cell_whatever_the_zoom_was(zoom_steps, other):
    viewport = Viewport()
    viewport.lay_out((30, 16), Room(360, 380, 56, 2, docked=150))
    viewport.zoom_by(zoom_steps)
    zoom = viewport.zoom
    viewport.close_in([(2, 2), other], 24)
    assert viewport.shows((2, 2)) and viewport.shows(other)
    # The Fit button reaches 62 pixels up a zoomed board.
    assert not viewport.zoomed or viewport.point_of(other[0] + 1, other[1])[1] <= 380 - 62
    viewport.zoom_to(zoom, other)
    assert viewport.zoom == pytest.approx(zoom) and viewport.shows(other)


def test_a_card_moves_the_board_only_when_it_needs_the_room():
    viewport = Viewport()
    tops = []
    for card in (0, 100, 250):
        viewport.lay_out((9, 9), Room(390, 740 - card, 56, docked=card))
        tops.append(viewport.top)
    assert tops[0] == tops[1] > tops[2]


def test_with_room_kept_for_it_no_card_moves_the_top_of_the_board():
    viewport = Viewport()
    for size in ((9, 9), (30, 16)):
        tops = set()
        for card in (0, 60, 150):
            viewport.lay_out(size, Room(1400, 830 - card, 56, docked=card, kept_for_cards=150))
            tops.add(viewport.top)
        assert len(tops) == 1


def test_a_card_changes_neither_a_zoomed_board_nor_the_zoom_that_is_remembered():
    viewport = Viewport()
    viewport.lay_out((30, 16), Room(390, 730, 56, 2))
    viewport.zoom_by(2)
    place, (zoom, *_) = (viewport.tile, viewport.left, viewport.top), viewport.state()
    viewport.move_into(Room(390, 550, 56, 2, docked=180))
    assert (viewport.tile, viewport.left, viewport.top) == place
    assert viewport.state()[0] == zoom


def test_the_spans_say_which_part_of_a_zoomed_board_is_in_view():
    viewport = Viewport()
    viewport.lay_out((10, 10), Room(412, 412, 40))
    viewport.carry((6, 406), (0, 412), 2.06)
    (left, right), (top, bottom) = viewport.spans()
    assert (left, right, top, bottom) == pytest.approx((0, 0.5, 0.5, 1))
