"""Which presses may act on the button that they land on."""

import pytest

from ui.controls.button_guard import ButtonGuard


def press(guard, layer, time, point=(100, 100), by_finger=True, count=1, ends_on=None):
    guard.pressed(layer, point, time, by_finger=by_finger)
    guard.released(time + 50)
    return guard.admits(ends_on or layer, count)


@pytest.mark.parametrize(
    ("layer", "time", "point", "admitted"),
    [
        ("question", 200, (105, 100), False),
        ("toolbar", 200, (105, 100), True),
        ("question", 600, (105, 100), True),
        ("question", 200, (160, 100), True),
    ],
)
def test_only_a_quick_second_tap_on_what_has_taken_the_first_one_s_place_is_stopped(
    layer, time, point, admitted
):
    guard = ButtonGuard()
    assert press(guard, "toolbar", 0)
    assert press(guard, layer, time, point) == admitted


def test_a_run_of_taps_is_stopped_until_it_ends():
    guard = ButtonGuard()
    taps = [("toolbar", 0), ("question", 250), ("question", 500), ("question", 1200)]
    assert [press(guard, *tap) for tap in taps] == [True, False, False, True]


def test_a_tap_on_a_board_between_two_taps_on_one_button_makes_them_no_double_tap():
    guard = ButtonGuard()
    assert press(guard, "next", 0)
    guard.pressed("board", (100, 400), 5000, by_finger=True)
    guard.released(5050)
    assert press(guard, "the next one's next", 5200)


def test_a_double_click_is_what_the_browser_counts_as_one_and_keys_always_act():
    guard = ButtonGuard()
    clicks = [("menu", 0, 1), ("screen", 100, 1), ("bar", 900, 2)]
    admitted = [press(guard, layer, at, by_finger=False, count=n) for layer, at, n in clicks]
    assert admitted == [True, True, False] and guard.admits("bar", 0)


def test_a_press_that_began_before_a_card_took_presses_does_not_act_on_it():
    assert not press(ButtonGuard(), "page", 0, ends_on="card")
