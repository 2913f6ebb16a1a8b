import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.mouse import Mouse

COVERED, OPEN, OUTSIDE = (0, 0), (1, 0), None
CELLS = {"c": COVERED, "o": OPEN, "x": OUTSIDE}
BUTTONS = {"L": "left", "R": "right", "M": "middle"}


def new_mouse():
    return Mouse(lambda cell: cell == COVERED)


def clicks(script, mouse=None):
    """Run steps like `L+c`: left goes down on a covered cell. `o` is open and `x` outside."""
    mouse = mouse or new_mouse()
    for button, direction, cell in script.split():
        act = mouse.press if direction == "+" else mouse.release
        yield act(BUTTONS[button], CELLS[cell])


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("L+o L-c", [None, ("left", COVERED)]),
        ("L+c L-x", [None, ("left", OUTSIDE)]),
        ("R+c R-o", [("right", COVERED), None]),
        ("R+o R-c", [None, ("right", OPEN)]),
        ("R+c R+c", [("right", COVERED), None]),
        ("M+c M-o", [None, ("double", OPEN)]),
        ("L-c R-c", [None, None]),
        ("L+c R+c L-o R-c", [None, None, ("double", OPEN), None]),
        ("L+c R+c R-o L-c", [None, None, ("double", OPEN), None]),
        ("R+o L+o L-o R-c", [None, None, ("double", OPEN), None]),
        ("R+o L+o R-o L-c", [None, None, ("double", OPEN), None]),
        ("L+o R+o L-x R-c", [None, None, None, None]),
        ("R+c L+o L-o R-o", [("right", COVERED), None, ("double", OPEN), None]),
        ("R+o L+o L-o L+o L-o", [None, None, ("double", OPEN), None, ("double", OPEN)]),
        ("L+o R+o R-o L-o L+c L-c", [None, None, ("double", OPEN), None, None, ("left", COVERED)]),
    ],
)
def test_classic_clicks(script, expected):
    assert list(clicks(script)) == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("R+o R-c", [None, ("right", COVERED)]),
        ("R+c R-x", [None, ("right", OUTSIDE)]),
        ("R+c L+o L-o R-c", [None, None, ("double", OPEN), None]),
    ],
)
def test_right_can_act_on_release_unless_it_joined_a_chord(script, expected):
    mouse = new_mouse()
    mouse.right_on_release = True
    assert list(clicks(script, mouse)) == expected


@pytest.mark.parametrize(
    ("script", "chording"), [("L+c", False), ("L+c R+c", True), ("M+c", True), ("M+c M-c", False)]
)
def test_the_mouse_says_when_a_chord_is_being_held(script, chording):
    mouse = new_mouse()
    list(clicks(script, mouse))
    assert mouse.chording == chording


def test_buttons_held_before_a_reset_do_nothing():
    mouse = new_mouse()
    list(clicks("R+o L+o", mouse))
    mouse.reset()
    assert list(clicks("L-c R-c", mouse)) == [None, None]


def classic_counts(steps):
    """The community's rules, where a right press counts at once and a chord takes it back."""
    counts = {"left": 0, "right": 0, "double": 0}
    left = right = spent = idle = False
    for step in steps:
        event, cell = step[:2], step[2]
        if left and right and event in ("L-", "R-"):
            counts["right"] -= idle
            counts["double"] += cell != "x"
            idle, spent = False, True
        if event == "L+":
            left = True
        elif event == "L-" and left:
            counts["left"] += not spent
            left = spent = False
        elif event == "R+" and not right:
            right, idle = True, not left and cell != "c"
            counts["right"] += not left
        elif event == "R-":
            right = idle = False
    return counts


@given(st.lists(st.tuples(*map(st.sampled_from, ("LR", "+-", "cox"))).map("".join), min_size=10))
def test_any_sequence_counts_as_it_does_under_the_classic_rules(steps):
    steps = [*steps, "R-o"]
    kinds = [click.kind for click in clicks(" ".join(steps)) if click]
    expected = classic_counts(steps)
    assert {kind: kinds.count(kind) for kind in expected} == expected
