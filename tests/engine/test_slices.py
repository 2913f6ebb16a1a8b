"""The solver yields often. Slices are measured in calls, which are the same on any machine."""

import sys
from random import Random

import pytest

from engine import Game, Move, Spec, generate
from engine.solver import best_move_in_slices, judge_loss_in_slices
from engine.solver.proofs.hints import hint_in_slices
from engine.training.study import study

BOARD = generate(Spec(60, 60, 720), bytes(32), 30, 30)
MINE = BOARD.grid.cells(BOARD.mine_mask)[0]
SCATTERED = [Move(0, "open", *c) for c in Random(0).sample(BOARD.grid.cells(BOARD.safe), 300)]
VIEW = Game(BOARD, SCATTERED).view()
LONG = [Move(0, "open", 30, 30), *(Move(t, ("flag", "clear")[t % 2], *MINE) for t in range(6000))]
WORK = {
    "hint": lambda: hint_in_slices(VIEW, BOARD.mines),
    "best move": lambda: best_move_in_slices(VIEW, BOARD.mines),
    "loss": lambda: judge_loss_in_slices(VIEW, BOARD.mines, Move(0, "open", *MINE)),
    "study": lambda: study(BOARD, LONG),
}


@pytest.mark.parametrize("name", WORK)
def test_no_slice_holds_much_of_the_work(name):
    work, calls = WORK[name](), [0]

    def count(*_):
        calls[-1] += 1

    sys.setprofile(count)
    try:
        for progress in work:
            assert 0 <= progress <= 1
            calls.append(0)
    finally:
        sys.setprofile(None)
    assert max(calls) < sum(calls) / 5
