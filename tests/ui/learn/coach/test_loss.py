"""The loss card and the review name a loss alike, in words that are true of the board."""

import random
from itertools import combinations
from urllib.parse import parse_qsl

import pytest

from engine import LEVELS, Board, Game, Move, Spec, generate
from engine.slices import finish
from engine.solver import Analysis, best_move, review
from tests.engine.solver.support import covered_around, expert_guesses, seed
from tests.ui.learn.advice.test_advice import TRANSLATORS, check_steps, in_english, percent
from ui.game.boards.links import read_link
from ui.game.log import Log
from ui.learn.coach.loss import Loss


def moves_of(text):
    return [Move(0, kind, int(x), int(y)) for kind, x, y in map(str.split, text.split(", "))]


def judged(board, moves):
    """The loss and its line, once the review has been seen to agree."""
    loss = finish(Loss.judged(Log(board, moves)))
    assert finish(review(board, moves)).marks[-1].cause == loss.cause
    if loss.cause not in ("worse_guess", "bad_luck"):
        check_steps(loss.what_was_known(percent), Game(board, moves[:-1]))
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
            "risk of 20% when 10%",
        ),
        (["..*", "...", "...", "*.*"], "open 0 0, open 0 3", "needless_guess", "certainly safe"),
    ],
)
def test_a_loss_gets_its_line_and_a_demonstration(rows, moves, cause, words):
    log = moves_of(moves)
    loss, line = judged(Board.from_rows(rows), log)
    assert loss.cause == cause and words in line
    shown = loss.what_happened(percent) or loss.what_was_known(percent)[-1]
    assert log[-1][2:] in shown.marks and in_english(shown)


@pytest.mark.parametrize("last", ["flag 2 0, chord 1 1", "open 1 0"])
def test_a_guess_made_with_a_flag_is_judged_as_the_same_guess(last):
    board, moves = solved_as_far_as_it_goes("level=beginner&board=CxIAIQAACAAAJAA&x=4&y=4")
    loss, line = judged(board, moves + moves_of(last))
    assert loss.cause == "bad_luck" and "no guess was safer than your 50%" in line


def test_a_far_riskier_guess_is_a_worse_guess():
    board, moves = solved_as_far_as_it_goes("level=beginner&board=AQLBAgCEAAAACAE&x=1&y=0")
    loss, line = judged(board, moves + moves_of("open 0 0"))
    assert loss.cause == "worse_guess" and "risk of 40% when 11%" in line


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
    last = loss.what_was_known(percent)[-1]
    assert last.cell == (3, 0) and "at no risk" in in_english(last)


def lost_chords():
    """Chords on hunches, in positions that need a guess."""
    for number in range(30):
        board = generate(Spec(9, 9, 18), seed(number), 3, 3)
        grid, moves = board.grid, [Move(0, "open", 3, 3)]
        while safe := Analysis((game := Game(board, moves)).view(), board.mines).safe:
            moves += [Move(0, "open", *cell) for cell in safe]
        for cell in grid.cells(game.opened & grid.dilate(grid.full ^ game.opened)):
            around = sorted(covered_around(game.view(), cell))
            flags = random.Random(number).sample(around, board.number(*cell))
            chord = [*(Move(0, "flag", *flag) for flag in flags), Move(0, "chord", *cell)]
            if Game(board, moves + chord).status == "lost":
                yield finish(Loss.judged(Log(board, moves + chord))), board, flags


def fits(view, numbers, flags):
    """Whether these numbers can all be right with mines under the flags."""
    needs = [(covered_around(view, (x, y)), int(view[y][x])) for x, y in numbers]
    free = sorted(set().union(*(cells for cells, _ in needs)) - set(flags))
    return any(
        all(len(cells & {*flags, *chosen}) == number for cells, number in needs)
        for size in range(len(free) + 1)
        for chosen in combinations(free, size)
    )


def test_every_lost_chord_shows_its_flags_and_mines_and_then_what_was_missed():
    seen = set()
    for loss, board, flags in lost_chords():
        view = loss.before.view()
        marks = loss.what_happened(percent).marks
        wrong = {flag for flag in flags if not board.is_mine(*flag)}
        assert {cell for cell, mark in marks.items() if mark == "misplaced"} == wrong
        assert list(marks.values()).count("mine") == len(wrong)
        steps = loss.what_was_known(percent)
        assert all(t.say(message) for t in TRANSLATORS for message in steps[-1].sentences)
        seen |= {loss.cause, key := steps[-1].sentences[0].key}
        if loss.cause in ("worse_guess", "bad_luck"):
            assert steps[-1].marks[best_move(view, board.mines).cell] == "guess"
            assert steps[-1].marks[loss.played] == "played"
        elif key == "loss.flags_refuted":
            numbers = [cell for cell, mark in steps[-1].marks.items() if mark == "clue"]
            assert not fits(view, numbers, flags)
    assert seen >= {"worse_guess", "bad_luck", "loss.flags_refuted"}


def test_flags_that_only_the_mine_count_rules_out_are_not_blamed_on_a_number():
    board = Board.from_rows(["...*.", ".*..."])
    moves = moves_of("open 2 1, open 1 0, flag 3 1, flag 3 0, chord 2 1")
    [step] = finish(Loss.judged(Log(board, moves))).what_was_known(percent)
    assert step.marks == {(3, 0): "guess", (3, 1): "guess"} and "mine count" in in_english(step)
