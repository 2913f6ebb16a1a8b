"""Every hint and loss can be put into words, and the words point at true things."""

from hashlib import sha256

import pytest

from bundle.catalogs import catalogs
from engine import Board, Game, Move, Spec, generate
from ui.kit.translation import Translator
from ui.learn.advice import advise
from ui.learn.guide import STEPS, Lesson
from ui.learn.loss import Loss
from ui.learn.odds import whole_percent

TRANSLATORS = [Translator(catalog, str) for catalog in catalogs().values()]


def percent(risk):
    return f"{risk:.0%}"


def in_english(advice):
    return " ".join(map(TRANSLATORS[0].say, advice.sentences))


def test_following_hints_wins_and_every_step_has_true_marks_and_whole_sentences():
    keys = set()
    for number in range(40):
        board = generate(Spec(9, 9, 20, True, grade="hard"), sha256(bytes(number)).digest(), 4, 4)
        game, told = Game(board, [Move(0, "open", 4, 4)]), set()
        while game.status == "playing":
            steps = advise(game, percent, told)
            for step in steps:
                keys.add(step.sentences[0].key)
                for t in TRANSLATORS:
                    assert "None m" not in " ".join(map(t.say, step.sentences))
                for cell, mark in step.marks.items():
                    assert not mark.endswith(("mine", "safe")) or board.is_mine(
                        *cell
                    ) == mark.endswith("mine")
            cell = steps[-1].cell
            told.add(cell)
            if steps[-1].marks[cell] == "safe":
                game.apply(Move(0, "open", *cell))
            elif number % 2:
                game.apply(Move(0, "flag", *cell))
        assert game.status == "won"
    patterns = {key.split(".")[1] for key in keys}
    assert patterns >= {"satisfied", "full", "subset", "overlap", "contradiction", "used_up"}


def test_a_two_number_hint_reads_as_a_beginner_needs_it():
    board = Board.from_rows(["*.*", "...", "..."])
    [advice] = advise(Game(board, [Move(0, "open", 1, 2)]), percent)
    assert in_english(advice) == (
        "A needs 1 mine in the striped cells. B touches them all but needs 2 mines, "
        "which leaves 1 mine to fill its other cells. So the ringed cell is a mine."
    )
    assert advice.tags == {(0, 1): "A", (1, 1): "B"}


@pytest.mark.parametrize(
    ("rows", "moves", "cause", "words"),
    [
        (["*.*", "...", "..."], "open 1 2, open 0 0", "provable_mine", "proved"),
        (["*.", "..", ".."], "open 0 2, open 0 0", "bad_luck", "50%"),
        (["*.", "..", ".."], "open 0 2, flag 1 0, chord 0 1", "wrong_flag", "wrong flag"),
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
    log = [Move(0, kind, int(x), int(y)) for kind, x, y in map(str.split, moves.split(", "))]
    loss = Loss(Board.from_rows(rows), log)
    assert loss.cause == cause and words in TRANSLATORS[0].say(loss.line(percent))
    shown = loss.demonstration(percent)[-1]
    assert log[-1][2:] in shown.marks and in_english(shown)


def test_only_certainty_reads_as_0_or_100():
    assert [whole_percent(risk) for risk in (0, 0.001, 0.5, 0.999, 1)] == [0, 1, 50, 99, 100]


def test_the_lesson_lets_only_the_taught_move_through_and_cannot_be_lost():
    lesson = Lesson()
    for step, intent in zip(STEPS, ("tap", "tap", "open", "tap"), strict=False):
        assert not lesson.act("open", (0, 4)) and lesson.correction == "cell"
        assert lesson.step == step and lesson.act(intent, step.cell)
    assert not lesson.act("open", (0, 4)) and lesson.correction == "mine"
    while not lesson.finished:
        advice = advise(lesson.game, percent)[-1]
        assert lesson.act({"safe": "open", "mine": "mark"}[advice.marks[advice.cell]], advice.cell)
