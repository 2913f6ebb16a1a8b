"""Why a position is impossible, and what a cell may show, held to trying every arrangement."""

import random
from collections import Counter

import pytest
from hypothesis import given

from engine.position import Position
from engine.slices import finish
from engine.solver.budget import DEFAULT_STEPS, Budget
from engine.solver.counting.conflicts import Conflict, conflict_in
from engine.solver.counting.number_chances import number_chances
from engine.solver.counting.odds import Odds
from tests.engine.solver.support import (
    LATTICE,
    arrangements,
    covered,
    covered_around,
    small_positions,
)


def conflict(view, mines=0, steps=DEFAULT_STEPS):
    position = Position.from_view(view, mines)
    found = finish(conflict_in(position, Budget(steps)))
    return position.grid.cells(found.numbers), found.mine_counts


def can_be_met(view, numbers):
    hidden = covered(view)
    needs = [(covered_around(view, (x, y)), int(view[y][x])) for x, y in numbers]
    for bits in range(1 << len(hidden)):
        mines = {cell for place, cell in enumerate(hidden) if bits >> place & 1}
        if all(len(around & mines) == number for around, number in needs):
            return True
    return False


@pytest.mark.parametrize("view", [["4.", ".."], ["10", "00"], ["8..", "1.."]])
def test_a_number_without_room_for_its_mines_is_marked_alone(view):
    assert conflict(view)[0] == [(0, 0)]


def test_two_mistakes_are_both_marked_and_the_numbers_between_are_not():
    view = ["...........", "20..111..02"]
    assert conflict(view)[0] == [(0, 1), (1, 1), (9, 1), (10, 1)]


def test_a_mine_that_was_hit_counts_against_a_number():
    assert conflict(["@0", ".."])[0] == [(1, 0)]


def test_random_positions_get_the_numbers_or_the_counts_that_trying_everything_gives():
    chance, kinds = random.Random(1), Counter()
    for _ in range(400):
        view = ["".join(chance.choice("..........0112223") for _ in range(4)) for _ in range(3)]
        numbers, counts = conflict(view)
        fitting = tuple(n for n in range(len(covered(view)) + 1) if arrangements(view, n))
        assert counts == fitting and bool(numbers) != bool(fitting), view
        if numbers:
            every = [(x, y) for y in range(3) for x in range(4) if view[y][x] != "."]
            assert not can_be_met(view, numbers), view
            assert can_be_met(view, set(every) - set(numbers)), view
        kinds[bool(numbers)] += 1
    assert min(kinds.values()) > 50


def test_over_budget_it_blames_nothing():
    assert finish(conflict_in(Position.from_view(LATTICE, 1), Budget(5000))) == Conflict()


@given(small_positions())
def test_each_number_is_as_likely_as_its_share_of_the_arrangements(sample):
    board, view = sample
    position, fitting = Position.from_view(view, board.mines), arrangements(view, board.mines)
    odds = finish(Odds.of(position, Budget(None)))
    for cell in covered(view):
        around = covered_around(view, cell)
        shown = Counter(len(around & mines) for mines in fitting if cell not in mines)
        chances = finish(number_chances(odds, position.grid.index(*cell), Budget(None)))
        assert chances == pytest.approx({n: ways / len(fitting) for n, ways in shown.items()})
