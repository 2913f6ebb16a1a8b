import pytest

from engine import Spec
from tests.ui.fakes import EXPERT, LINK, Device, english, in_loop, started
from ui.game.boards.daily import daily_setup
from ui.game.boards.setup import Setup
from ui.game.feedback.level_label import level_label


def label(tab, ranks=None):
    name, notes = level_label(english(), str, tab.play, ranks)
    return " · ".join([name, *notes])


@pytest.mark.parametrize(
    ("setup", "ranks", "words"),
    [
        (EXPERT, None, "Expert"),
        (EXPERT, lambda _: True, "Expert · Ranked"),
        (Setup(Spec(12, 9, 9, no_guess=True)), lambda _: False, "Custom · Unranked · No guessing"),
        (LINK, lambda _: False, "Expert · Shared board"),
        (daily_setup("2027-01-15"), lambda _: False, "Daily · 2027-01-15"),
    ],
)
@in_loop
async def test_the_label_names_the_board_and_says_whether_it_will_be_ranked(setup, ranks, words):
    assert label(await Device().tab(setup), ranks) == words


@in_loop
async def test_once_a_game_is_begun_the_label_says_what_it_counts_for():
    _, tab = await started()
    assert label(tab, lambda _: True) == "Expert · Unranked"
    await tab.lose()
    tab.switcher.take_back()
    assert label(tab, lambda _: True) == "Expert · Second try"
    tab.session.assist()
    assert label(tab, lambda _: True) == "Expert · Assisted"
