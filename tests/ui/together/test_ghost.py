"""A finished game as a rival, and what is said of a race against it."""

import pytest

from bundle.catalogs import catalogs
from engine import Board, Move, measure
from tests.ui.fakes import translator
from tests.ui.logs import BOARD, LOG, won_log
from ui.game.log import Log
from ui.together.ghost import Ghost, ghost_of, tidy_name, winner
from ui.together.race_words import feat, gap, verdict

RIVAL = Ghost("Ada", "won", 4000, 4, (0, 1000, 3000, 4000))
say = translator(catalogs()["en"]).say


def seconds(time_ms):
    return f"{time_ms // 10 / 100:.2f} s"


def percent(share):
    return f"{share:.0%}"


def test_a_ghost_has_one_time_for_each_3bv_that_was_solved():
    log = won_log()
    ghost = ghost_of(log, log.moves[-1].t)
    assert (ghost.won, ghost.share, len(ghost.times)) == (True, 1, measure(BOARD).bbbv)
    assert list(ghost.times) == sorted(ghost.times) and ghost.times[-1] == ghost.time_ms
    lost = ghost_of(LOG, LOG.moves[-1].t)
    assert lost.outcome == "lost" and 0 < lost.share < 1


def test_a_ghost_s_clock_starts_with_the_first_cell_opened():
    board = Board.from_rows([".*.", "***", ".*."])
    opens = [Move(5000 + 300 * n, "open", *c) for n, c in enumerate([(0, 0), (2, 0), (0, 2)])]
    ghost = ghost_of(Log(board, [Move(0, "flag", 1, 1), *opens]), 600)
    assert (ghost.outcome, ghost.times) == ("unfinished", (0, 300, 600))


@pytest.mark.parametrize(
    ("solved", "time_ms", "lead"),
    [(1, 0, 0), (2, 400, 600), (2, 2000, 0), (2, 3500, -500), (3, 9000, -5000), (4, 3900, 100)],
)
def test_the_gap_is_the_time_between_the_two_at_the_same_progress(solved, time_ms, lead):
    assert RIVAL.lead_over(solved, time_ms) == lead


def test_past_the_place_where_a_ghost_lost_there_is_no_gap_to_give():
    lost = RIVAL._replace(outcome="lost", times=(0, 1000))
    assert (lost.lead_over(2, 9000), lost.lead_over(3, 9000)) == (0, None)
    assert gap(None, str).key == "race.further"


@pytest.mark.parametrize(
    ("lead", "words"), [(99, "Even"), (1290, "1.2 s ahead"), (-100, "0.1 s behind")]
)
def test_a_gap_is_never_rounded_up(lead, words):
    assert say(gap(lead, str)) == words


def test_a_win_beats_a_loss_and_times_that_look_equal_are_a_tie():
    quick_loss = RIVAL._replace(outcome="lost", time_ms=10, times=(0, 5, 10))
    early_loss = quick_loss._replace(times=(0,))
    assert winner(quick_loss, RIVAL) is RIVAL
    assert winner(early_loss, quick_loss) is quick_loss
    assert winner(RIVAL, RIVAL._replace(time_ms=4009)) is None
    assert winner(RIVAL._replace(time_ms=4010), RIVAL) is RIVAL


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ({"time_ms": 3749}, "You won by 0.26 s"),
        ({"time_ms": 5500}, "Ada won by 1.50 s"),
        ({"outcome": "lost", "times": (0,)}, "Ada won the race"),
        ({}, "A dead heat"),
    ],
)
def test_the_verdict_says_who_won_and_by_how_much(own, words):
    assert say(verdict(RIVAL, RIVAL._replace(**own), seconds, other_is_you=True)) == words


def test_of_two_losses_the_verdict_names_the_one_that_got_further():
    near, far = (RIVAL._replace(outcome="lost", times=times) for times in ((0,), (0, 5)))
    assert say(verdict(far, near, seconds, other_is_you=True)) == "Ada got further and won"
    assert say(verdict(near, far, seconds, other_is_you=True)) == "You got further and won"


def test_a_link_opens_on_the_rival_s_name_and_time():
    ghost = RIVAL._replace(name="{time} <b>", time_ms=41_200)
    assert say(feat("race.did", ghost, seconds, percent)) == "{time} <b> cleared it in 41.20 s"


@pytest.mark.parametrize(
    ("name", "tidy"),
    [
        ("  Işık \n Yılmaz ", "Işık Yılmaz"),
        ("\N{RIGHT-TO-LEFT OVERRIDE}ada\0", "ada"),
        ("ğ" * 40, "ğ" * 32),
        ("\N{ZERO WIDTH JOINER}", ""),
        ("a\ud800", "a"),
    ],
)
def test_a_name_is_short_visible_text(name, tidy):
    assert tidy_name(name) == tidy
