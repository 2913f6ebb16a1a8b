"""The loss card and the review name a loss alike, in words that are true of the board."""

from urllib.parse import parse_qsl

import pytest

from engine import LEVELS, Board, Game, Move
from engine.solver import Analysis, review
from engine.solver.budget import finish
from tests.engine.solver.support import expert_guesses
from tests.ui.learn.test_advice import TRANSLATORS, check_steps, in_english, percent
from ui.game.links import read_link
from ui.game.log import Log
from ui.learn.loss import Loss


def moves_of(text):
    return [Move(0, kind, int(x), int(y)) for kind, x, y in map(str.split, text.split(", "))]


def judged(board, moves):
    """The loss and its line, once the review has been seen to agree."""
    loss = finish(Loss.judged(Log(board, moves)))
    assert finish(review(board, moves)).marks[-1].cause == loss.cause
    check_steps(loss.proof(), loss.before)
    assert all(t.say(loss.line(percent)) for t in TRANSLATORS)
    return loss, TRANSLATORS[0].say(loss.line(percent))


def solved_as_far_as_it_goes(link, leave=None):
    setup = read_link(dict(parse_qsl(link)), LEVELS["beginner"])
    board, moves = setup.board, [Move(0, "open", *setup.start)]
    while safe := set(Analysis(Game(board, moves).view(), board.mines).safe) - {leave}:
        moves += [Move(0, "open", *cell) for cell in sorted(safe)]
    mines = Analysis(Game(board, moves).view(), board.mines).mines
    return board, moves + [Move(0, "flag", *cell) for cell in mines]


@pytest.mark.parametrize(
    ("rows", "moves", "cause", "words"),
    [
        (["*.*", "...", "..."], "open 1 2, open 0 0", "provable_mine", "proved"),
        (["*.", "..", ".."], "open 0 2, open 0 0", "bad_luck", "no guess was safer than your 50%"),
        (["*.*", "...", "..."], "open 1 2, flag 1 0, chord 0 1", "wrong_flag", "wrong flag"),
        ([".*....*."], "open 3 0, open 7 0, open 1 0", "provable_mine", "proved"),
        (
            ["*...", "....", "....", "...*"],
            "open 1 0, open 0 0",
            "worse_guess",
            "20% risk when 10%",
        ),
        (["..*", "...", "...", "*.*"], "open 0 0, open 0 3", "needless_guess", "certainly safe"),
    ],
)
def test_a_loss_gets_its_line_and_a_demonstration(rows, moves, cause, words):
    log = moves_of(moves)
    loss, line = judged(Board.from_rows(rows), log)
    assert loss.cause == cause and words in line
    shown = loss.what_happened(percent) or loss.proof()[-1]
    assert log[-1][2:] in shown.marks and in_english(shown)


@pytest.mark.parametrize("last", ["flag 2 0, chord 1 1", "open 1 0"])
def test_a_guess_made_with_a_flag_is_judged_as_the_same_guess(last):
    board, moves = solved_as_far_as_it_goes("level=beginner&board=CxIAIQAACAAAJAA&x=4&y=4")
    loss, line = judged(board, moves + moves_of(last))
    assert loss.cause == "bad_luck" and "no guess was safer than your 50%" in line


def test_a_far_riskier_guess_is_a_worse_guess():
    board, moves = solved_as_far_as_it_goes("level=beginner&board=AQLBAgCEAAAACAE&x=1&y=0")
    loss, line = judged(board, moves + moves_of("open 0 0"))
    assert loss.cause == "worse_guess" and "40% risk when 11%" in line


def test_a_guess_a_shade_riskier_than_the_safest_is_not_called_the_safest():
    link = "width=9&height=9&mines=16&board=CkgAFkKAIAxMAAA&x=4&y=4"
    board, moves = solved_as_far_as_it_goes(link)
    loss, line = judged(board, moves + moves_of("open 1 0"))
    assert loss.cause == "bad_luck" and "16% risk was within a point" in line


def test_a_loss_on_the_best_move_is_bad_luck_however_much_safer_another_cell_was():
    lines = set()
    for game, move in expert_guesses():
        if game.board.is_mine(*move.cell):
            opened = [Move(0, "open", *cell) for cell in game.grid.cells(game.opened)]
            loss = finish(Loss.judged(Log(game.board, [*opened, Move(0, "open", *move.cell)])))
            lines.add(loss.line(percent).key)
    assert lines - {"loss.bad_luck.near"} == {"loss.bad_luck", "loss.bad_luck.as_good"}


def test_a_needless_chord_shows_its_flag_and_mine_and_then_the_safe_cell():
    link = "width=9&height=9&mines=16&board=RxAQEBC0EAQAAgE&x=4&y=4"
    board, moves = solved_as_far_as_it_goes(link, leave=(3, 0))
    loss, _ = judged(board, moves + moves_of("flag 8 5, chord 7 4"))
    assert loss.cause == "needless_guess"
    marks = loss.what_happened(percent).marks
    assert marks == {(7, 4): "clue", (8, 5): "misplaced", (7, 5): "mine"}
    assert loss.proof()[-1].cell == (3, 0) and "at no risk" in in_english(loss.proof()[-1])
