import inspect
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Spec, generate, probabilities, solver
from tests.engine.solver import support
from tests.project import ROOT


def test_every_outside_position_matches(outside_positions):
    for position in outside_positions:
        chances = probabilities(position["rows"], position["mines"])
        assert chances == pytest.approx(position["probabilities"], abs=1e-9), position["id"]


@settings(max_examples=400)
@given(support.small_positions())
def test_odds_equal_brute_force_to_the_last_bit(position):
    board, view = position
    exact = support.brute_force_odds(view, board.mines)
    assert support.odds_by_cell(view, board.mines) == {cell: float(exact[cell]) for cell in exact}


@settings(max_examples=600)
@given(
    support.small_positions(), st.integers(0, 23), st.sampled_from("0123458."), st.integers(0, 7)
)
def test_a_position_is_refused_exactly_when_nothing_fits(position, place, symbol, mines):
    _, view = position
    x, y = support.cells(view)[place % len(support.cells(view))]
    view[y] = view[y][:x] + symbol + view[y][x + 1 :]
    if support.arrangements(view, mines):
        assert sum(support.odds_by_cell(view, mines).values()) == pytest.approx(mines)
    else:
        for ask in (probabilities, solver.hint):
            with pytest.raises(solver.ImpossibleError):
                ask(view, mines)


def test_an_eight_and_a_board_with_nothing_covered():
    assert probabilities(["....", ".8..", "...."], 8)[4:8] == [1.0, None, 1.0, 0.0]
    assert probabilities(["00"], 0) == [None, None]


@pytest.mark.parametrize(
    "view", ["1.", None, 7, [], [""], ["1.", "."], ["9."], ["1*"], ["1 ."], [[1, 10]], ["." * 256]]
)
def test_a_malformed_view_is_refused(view):
    with pytest.raises(solver.PositionError):
        probabilities(view, 1)


@pytest.mark.parametrize("mines", [-1, 1.0, "1", None, True])
def test_a_malformed_mine_count_is_refused(mines):
    with pytest.raises(solver.PositionError, match="mine count"):
        probabilities(["1."], mines)


def test_an_impossible_number_is_located():
    with pytest.raises(solver.ImpossibleError, match=r"\(2, 0\)"):
        probabilities(["..3"], 1)


def test_a_position_past_the_budget_says_so():
    with pytest.raises(solver.BudgetError, match="500,000 steps"):
        probabilities(support.LATTICE, support.LATTICE_MINES)


@pytest.mark.parametrize("opened", [0, 300, 800, 6000])
def test_the_largest_board_is_counted(opened):
    board = generate(Spec(100, 100, 2000), support.seed(opened), 50, 50)
    shown = set(random.Random(opened).sample(board.grid.cells(board.safe), opened))
    odds = support.odds_by_cell(support.scattered_view(board, shown), 2000)
    assert sum(odds.values()) == pytest.approx(2000)
    for x, y in shown:
        around = board.grid.cells(board.grid.block(board.grid.index(x, y)))
        assert sum(odds.get(cell, 0) for cell in around) == pytest.approx(board.number(x, y))


def test_a_long_chain_needs_no_deep_stack():
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 50)
    try:
        chances = solver.probabilities([".1" * 127 + "."], 64)
    finally:
        sys.setrecursionlimit(limit)
    assert chances[::2] == [0.5] * 128


def test_importing_the_engine_leaves_the_solver_unloaded():
    script = (
        "import engine, sys; engine.Spec(9, 9, 10, no_guess=True, grade='hard');"
        "engine.generate(engine.Spec(9, 9, 10), bytes(32), 0, 0);"
        "print([name for name in sys.modules if 'solver' in name])"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert output.strip() == "[]"
