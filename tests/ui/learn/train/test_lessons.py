"""Every lesson's words are true of its example, as it is drawn."""

import re
from fractions import Fraction

import pytest

from bundle.catalogs import catalogs
from engine import probabilities
from engine.training.fresh_exercises import example_of
from engine.training.topics import TOPICS
from tests.engine.solver.support import covered, covered_around
from tests.ui.learn.advice.test_advice import percent
from ui.learn.train.pages import example_pages


class Picture:
    """What a reader sees. `numbers` are the marked ones from the least, and `cells` theirs."""

    def __init__(self, topic):
        exercise = example_of(topic)
        self.page = example_pages(exercise, percent)[0]
        self.view, self.left = exercise.game.view(), exercise.game.mines_left
        self.clues = sorted(self.marked("clue"), key=lambda c: (self.view[c[1]][c[0]], c))
        self.numbers = [int(self.view[y][x]) for x, y in self.clues]
        self.flags = {(x, y) for x, y in exercise.game.grid.cells(exercise.game.flags)}
        self.touched = [covered_around(self.view, clue) for clue in self.clues]
        self.cells = [each - self.flags for each in self.touched]
        self.mines, self.safe = self.marked("mine"), self.marked("safe")
        odds = probabilities(self.view, exercise.game.board.mines)
        unknown = set(covered(self.view)) - self.flags
        self.risks = {(x, y): odds[y * len(self.view[0]) + x] for x, y in unknown}

    def marked(self, mark):
        return {cell for cell, each in self.page.advice.marks.items() if each == mark}

    def own(self, number):
        return self.cells[number].difference(*self.cells[:number], *self.cells[number + 1 :])

    def in_front_of(self, value):
        return {(x, y - 1) for x, y in self.clues if self.view[y][x] == str(value)}

    def estimate(self, cell):
        numbers = [(x, y) for y, row in enumerate(self.view) for x in range(len(row))]
        shares = [
            Fraction(int(self.view[y][x]), len(around))
            for x, y in numbers
            if self.view[y][x].isdigit() and cell in (around := covered_around(self.view, (x, y)))
        ]
        return max(shares, default=Fraction(self.left, len(self.risks)))


def is_one(marked, cells):
    return marked == cells and len(cells) == 1


def is_bent(cells):
    return all(len(set(axis)) > 1 for axis in zip(*cells, strict=True))


# The marked numbers, and each claim in English, in Turkish, and as a test of the picture.
LESSONS = {
    "all mines": (
        [1],
        ("touches only one covered cell", "yalnızca bir kapalı", lambda p: len(p.cells[0]) == 1),
        ("that cell is its mine", "mayını o karedir", lambda p: p.mines == p.cells[0]),
    ),
    "all safe": (
        [2],
        ("two flagged mines", "bayraklı iki mayına", lambda p: len(p.touched[0] & p.flags) == 2),
        ("other neighbour is safe", "öbür komşusu", lambda p: is_one(p.safe, p.cells[0])),
    ),
    "1-1": (
        [1, 1],
        ("The 1 at the edge", "Kenardaki 1", lambda p: p.clues[0][0] == 0),
        ("one of two cells", "iki kareden birinde", lambda p: len(p.cells[0]) == 2),
        ("touches both", "ikisine de değiyor", lambda p: p.cells[0] < p.cells[1]),
        ("third cell is safe", "üçüncü karesi", lambda p: p.safe == p.own(1) and len(p.safe) == 1),
    ),
    "1-2": (
        [1, 2],
        ("share two cells", "iki ortak karesi", lambda p: len(p.cells[0] & p.cells[1]) == 2),
        ("only the 2 touches", "yalnızca 2'nin değdiği", lambda p: p.mines == p.own(1)),
        ("only the 1 touches is safe", "yalnızca 1'in değdiği", lambda p: p.safe == p.own(0)),
    ),
    "1-2-1": (
        [1, 1, 2],
        ("in front of a 1", "bir 1'in önüne", lambda p: p.mines == p.in_front_of(1)),
        ("in front of it is safe", "önündeki kare", lambda p: p.in_front_of(2) < p.safe),
        ("the outer ones", "dıştakiler", lambda p: p.own(0) | p.own(1) < p.safe),
    ),
    "1-2-2-1": (
        [1, 1, 2, 2],
        ("in front of the other's 2", "2'sinin önüne", lambda p: p.mines == p.in_front_of(2)),
        ("every other cell", "öbür bütün", lambda p: p.safe == set.union(*p.cells) - p.mines),
    ),
    "1-1 corner": (
        [1, 1],
        ("round a corner", "köşeyi dönüyor", lambda p: is_bent(p.cells[1])),
        ("all the cells of the first", "ilkinin bütün", lambda p: p.cells[0] < p.cells[1]),
        ("the corner is safe", "her kare güvenli", lambda p: p.safe == p.own(1)),
    ),
    "1-2 corner": (
        [1, 2],
        ("round a corner", "köşede", lambda p: is_bent(p.cells[0] | p.cells[1])),
        ("one cell of its own", "ait tek karesi", lambda p: is_one(p.mines, p.own(1))),
        ("only the 1 touches are safe", "yalnızca 1'in değdiği", lambda p: p.safe == p.own(0)),
    ),
    "hole": (
        [1, 1],
        ("one side of the hole", "iki yanından birinde", lambda p: len(p.cells[1]) == 2),
        ("touches both sides", "iki yana da", lambda p: p.cells[1] < p.cells[0]),
        ("three cells beyond", "ötesindeki üç", lambda p: p.safe == p.own(0) and len(p.safe) == 3),
    ),
    "1-3": (
        [1, 3],
        ("just two cells of its own", "tam iki karesi", lambda p: len(p.own(1)) == 2),
        ("both are mines", "ikisi de mayın", lambda p: p.mines == p.own(1)),
    ),
    "larger pairs": (
        [2, 5],
        ("just three cells of its own", "tam üç karesi", lambda p: len(p.own(1)) == 3),
        ("those are mines", "bunlar mayın", lambda p: p.mines == p.own(1)),
    ),
    "1-3-1 corner": (
        [1, 1, 3],
        ("an arm on each side", "birer kolu", lambda p: not p.cells[0] & p.cells[1]),
        ("in the corner cell", "köşedeki karede", lambda p: is_one(p.mines, p.own(2))),
    ),
    "chain": (
        [1, 1, 2],
        (
            "two of the 2's cells",
            "2'nin ikişer karesine",
            lambda p: all(len(cells) == 2 and cells < p.cells[2] for cells in p.cells[:2]),
        ),
        ("last cell is safe", "son karesi güvenli", lambda p: is_one(p.safe, p.own(2))),
    ),
    "mine counting": (
        [1, 1],
        ("Only one mine is left", "tek mayın kaldı", lambda p: p.left == 1),
        ("both marked 1s need it", "iki 1'e de", lambda p: p.touched == p.cells),
        ("they both touch", "ikisinin de değdiği", lambda p: p.mines == p.cells[0] & p.cells[1]),
        ("other cells are safe", "öbür kareler güvenli", lambda p: sum(p.risks.values()) == 1),
    ),
    "guessing": (
        [],
        ("nothing can be proved", "kanıtlanamıyorsa", lambda p: not {0, 1} & {*p.risks.values()}),
        ("The figures", "Rakamlar", lambda p: p.page.has_heat_map),
        (
            "where the risk is lowest",
            "riski en düşük",
            lambda p: [p.risks[cell] for cell in p.marked("guess")] == [min(p.risks.values())],
        ),
        (
            "To estimate it",
            "Kestirmek için",
            lambda p: p.risks[min(p.risks, key=p.estimate)] == min(p.risks.values()),
        ),
    ),
}
TEXTS = catalogs()


@pytest.mark.parametrize("topic", TOPICS)
def test_a_lesson_s_words_are_true_of_its_example(topic):
    picture, (numbers, *claims) = Picture(topic), LESSONS[topic]
    [idea] = picture.page.advice.sentences
    english, turkish = TEXTS["en"][idea.key], TEXTS["tr"][idea.key]
    assert picture.numbers == numbers
    for text in (english, turkish):
        # A name such as 1-4 may speak of another pattern.
        assert {*map(int, re.findall(r"(?<!-)\d(?!-)", text))} <= {*numbers}
    for in_english, in_turkish, holds in claims:
        assert in_english in english and in_turkish in turkish
        assert holds(picture), in_english
    assert all(picture.risks[cell] == 1 for cell in picture.mines)
    assert all(picture.risks[cell] == 0 for cell in picture.safe)
