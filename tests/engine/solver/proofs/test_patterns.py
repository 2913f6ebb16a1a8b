"""Patterns are found however they are turned or reduced, and claim only what is certain."""

import pytest
from hypothesis import given, settings

from engine import LEVELS, Game, Move, generate
from engine.solver import ImpossibleError, PositionError, hint, pattern_of, patterns
from tests.engine.solver.support import (
    LATTICE,
    LATTICE_MINES,
    check_claims,
    covered_around,
    seed,
    small_positions,
)

PICTURES = [
    ("all mines", ["1.", "11"], 1),
    ("1-1", [".....", ".....", "111..", "001.."], 4),
    ("1-2", ["......", "......", ".2122."], 6),
    ("1-2-1", [".......", ".......", ".21212.", ".10001."], 6),
    ("1-2-1", ["...", "121", "000"], 2),
    ("1-2-2-1", ["......", "......", ".1221."], 4),
    ("1-1 corner", [".....", ".....", "11..."], 3),
    ("1-2 corner", ["......", "......", "..122."], 5),
    ("hole", [".....", ".....", "..1..", ".111."], 4),
    ("1-3", [".....", ".....", "13..."], 5),
    ("1-4", ["......", "......", "..14..", "......", "......"], 8),
    ("1-3-1 corner", [".....", ".....", "13...", "01..."], 5),
    ("chain", [".....", ".....", "12...", "01..."], 5),
    ("mine counting", ["..10", "..21", "12.1", "0111"], 2),
]


def symmetries(view):
    for _ in range(4):
        view = ["".join(column) for column in zip(*view[::-1], strict=True)]
        yield view
        yield view[::-1]


@pytest.mark.parametrize(("name", "picture", "mines"), PICTURES)
def test_a_pattern_has_its_name_in_every_turn_and_mirror(name, picture, mines):
    for view in symmetries(picture):
        found = patterns(view, mines)
        assert name in [pattern.name for pattern in found]
        check_claims(view, mines, found)


def test_a_1_2_1_comes_with_its_cells_and_its_two_1_2s():
    whole, *halves = patterns([".......", ".......", "..121.."], 4)
    assert (whole.name, whole.clues) == ("1-2-1", ((2, 2), (3, 2), (4, 2)))
    assert whole.mines == ((2, 1), (4, 1))
    assert set(whole.safe) == {(1, 1), (3, 1), (5, 1), (1, 2), (5, 2)}
    assert [pattern.name for pattern in halves].count("1-2") == 2


@pytest.mark.parametrize("known", ".F")
def test_2_3_2_beside_a_known_mine_is_a_1_2_1(known):
    for view in symmetries(["...", "232", f"1{known}1", "111"]):
        [pattern] = [each for each in patterns(view, 3) if each.name == "1-2-1"]
        assert sorted(view[y][x] for x, y in pattern.clues) == ["2", "2", "3"]
        assert (len(pattern.mines), len(pattern.safe), len(pattern.known_mines)) == (2, 1, 1)


def test_a_flag_is_not_taken_on_trust():
    assert patterns(["F..", ".1.", "..."], 1) == []


@given(small_positions())
@settings(max_examples=400, deadline=None)
def test_patterns_agree_with_probabilities_and_miss_no_safe_move(position):
    board, view = position
    found = patterns(view, board.mines)
    odds = check_claims(view, board.mines, found)
    assert any(pattern.safe for pattern in found) == (0 in odds.values())
    if proof := hint(view, board.mines).proof:
        check_claims(view, board.mines, [pattern_of(view, board.mines, proof)])


def test_in_expert_games_a_name_s_digits_are_its_numbers_less_their_known_mines():
    names = set()
    for number in range(4):
        board = generate(LEVELS["expert"], seed(number), 3, 3)
        game = Game(board, [Move(0, "open", 3, 3)])
        while game.status == "playing":
            view = game.view()
            found = patterns(view, 99)
            check_claims(view, 99, found)
            for pattern in (pattern for pattern in found if pattern.name[0].isdigit()):
                needs = [
                    int(view[y][x]) - len(covered_around(view, (x, y)) & {*pattern.known_mines})
                    for x, y in pattern.clues
                ]
                assert "-".join(map(str, needs)) == pattern.name.removesuffix(" corner")
            names.update(pattern.name for pattern in found)
            safe = [cell for pattern in found for cell in pattern.safe]
            for cell in safe or board.grid.cells(board.safe & ~game.opened)[:1]:
                game.apply(Move(0, "open", *cell))
    assert names >= {"1-1", "1-2", "1-2-1", "1-2-2-1", "1-1 corner", "1-2 corner", "hole", "1-3"}


def test_bad_positions_are_refused_and_a_tangled_one_gives_what_is_plain():
    with pytest.raises(PositionError):
        patterns(["1x"], 1)
    with pytest.raises(ImpossibleError):
        patterns(["...", "121", "000"], 3)
    assert patterns(LATTICE, LATTICE_MINES) == []
