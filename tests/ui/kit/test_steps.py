"""Work in steps."""

from operator import itemgetter

import pytest

from engine.slices import finish
from ui.kit.steps import ordered


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("count", [0, 1, 2001, 30_000])
def test_sorting_in_steps_keeps_equal_items_in_their_order(count, reverse):
    items, key = [(number * 7919 % 101, number) for number in range(count)], itemgetter(0)
    assert finish(ordered(items, key, reverse=reverse)) == sorted(items, key=key, reverse=reverse)
