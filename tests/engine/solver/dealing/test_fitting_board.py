"""Boards dealt to fit a position, held to trying every arrangement."""

import math
from collections import Counter

import pytest
from hypothesis import given

from engine.position import Position
from engine.slices import finish
from engine.solver.budget import Budget
from engine.solver.counting.arrangements import Arrangements
from engine.solver.dealing.fitting_board import fitting_board
from tests.engine.solver.support import arrangements, expert_guesses, seed, small_positions

DEALS_FOR_EACH = 40


def counted(view, mines):
    return finish(Arrangements.of(Position.from_view(view, mines), Budget(None)))


def dealt(found, label):
    board = finish(fitting_board(found, seed(label)))
    return frozenset(board.grid.cells(board.mine_mask))


@pytest.mark.parametrize(
    ("view", "mines"),
    [
        (["....", "...."], 3),
        # One or two mines meet the numbers, which leaves more or fewer for the other cells.
        (["1.1..", "....."], 3),
        # Three such parts share the mines.
        ([".1.1..1.1..1.1..."], 5),
        (["....", ".21.", "....", "1..."], 4),
    ],
)
def test_every_arrangement_is_equally_likely(view, mines):
    fitting, found = set(map(frozenset, arrangements(view, mines))), counted(view, mines)
    seen = Counter(dealt(found, n) for n in range(DEALS_FOR_EACH * len(fitting)))
    assert seen.keys() == fitting
    chi_squared = sum((n - DEALS_FOR_EACH) ** 2 / DEALS_FOR_EACH for n in seen.values())
    freedom = len(fitting) - 1
    assert chi_squared < freedom + 4 * math.sqrt(2 * freedom)


@given(small_positions())
def test_a_sweep_numbers_each_of_its_arrangements_once(sample):
    board, view = sample
    for sweep in counted(view, board.mines).sweeps:
        for spare, ways in enumerate(sweep.by_mines):
            numbered = [sweep.numbered(spare, number) for number in range(ways)]
            assert sorted(numbered) == sorted(sweep.listed(spare))


def test_expert_positions_get_boards_that_show_their_numbers():
    for label, (game, _) in enumerate(expert_guesses()[:40]):
        board = finish(fitting_board(counted(game.view(), 99), seed(label)))
        assert board.mines == 99 and not board.mine_mask & game.opened
        assert all(board.number(*c) == game.board.number(*c) for c in game.grid.cells(game.opened))


def test_a_seed_gives_the_same_board_everywhere():
    assert sorted(dealt(counted(["1.1..", "....."], 3), "same")) == [(0, 1), (3, 1), (4, 1)]
