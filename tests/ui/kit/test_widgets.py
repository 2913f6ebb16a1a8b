import re

import pytest

from ui.kit.markup import to_html
from ui.kit.widgets import select, tab_list, tab_reached


@pytest.mark.parametrize(
    ("chosen", "key", "reached"),
    [
        ("a", "ArrowRight", "b"),
        ("c", "ArrowRight", "a"),
        ("a", "ArrowLeft", "c"),
        ("b", "Home", "a"),
        ("b", "End", "c"),
        ("b", "ArrowDown", None),
    ],
)
def test_keys_lead_round_the_tabs(chosen, key, reached):
    assert tab_reached("abc", chosen, key) == reached


def test_only_the_chosen_tab_is_selected_and_a_stop_of_the_tab_key():
    html = to_html(tab_list("Tabs", {"a": "A", "b": "B"}, "b", print, "panel"), lambda _: "")
    states = re.findall(r'aria-selected="(\w+)".*?tabindex="(-?\d)"', html)
    assert states == [("false", "-1"), ("true", "0")]


def test_a_select_shows_its_label():
    html = to_html(select("Period", {"day": "Today"}, "day", print), lambda _: "")
    assert re.findall(r">([^<]+)<", html) == ["Period", "Today"]
