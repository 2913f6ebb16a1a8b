import pickle

import pytest
from hypothesis import assume, given, settings

from engine import Move
from engine.solver import (
    Analysis,
    BudgetError,
    ImpossibleError,
    PositionError,
    best_move,
    best_move_in_slices,
    judge_loss,
    probabilities,
)
from tests.engine.solver import support
from tests.engine.solver.guessing.perfect_play import PerfectPlay


def showing(view, cell, number):
    x, y = cell
    return [*view[:y], f"{view[y][:x]}{number}{view[y][x + 1 :]}", *view[y + 1 :]]


def expert_views():
    return [(game.view(), move) for game, move in support.expert_guesses()]


@settings(max_examples=150)
@given(support.small_positions())
def test_suppositions_weigh_what_brute_force_counts(position):
    board, view = position
    analysis = Analysis(view, board.mines)
    for cell in support.covered(view)[:3]:
        assert analysis.weight == len(support.arrangements(view, board.mines))
        for number in range(9):
            after = showing(view, cell, number)
            supposed = analysis.suppose(cell, number)
            assert supposed.weight == len(support.arrangements(after, board.mines))
            if supposed.weight:
                assert supposed.probabilities() == probabilities(after, board.mines)
        if not board.is_mine(*cell):
            number = board.number(*cell)
            analysis, view = analysis.suppose(cell, number), showing(view, cell, number)


def test_a_supposition_on_expert_is_the_same_as_starting_from_its_view():
    for view, move in expert_views()[:30]:
        analysis = Analysis(view, 99)
        outcomes = {number: analysis.suppose(move.cell, number) for number in range(9)}
        survived = sum(outcome.weight for outcome in outcomes.values())
        assert survived / analysis.weight == pytest.approx(1 - move.risk)
        for number, outcome in outcomes.items():
            if outcome.weight:
                fresh = Analysis(showing(view, move.cell, number), 99)
                assert (outcome.weight, outcome.safe) == (fresh.weight, fresh.safe)
                assert outcome.probabilities() == fresh.probabilities()


def test_a_supposition_that_cannot_be_weighs_nothing_and_a_malformed_one_is_refused():
    analysis = Analysis(["1..", "..."], 2)
    impossible = analysis.suppose((1, 0), 0)
    assert impossible.weight == impossible.suppose((2, 0), 1).weight == 0
    with pytest.raises(ImpossibleError):
        impossible.risk((2, 0))
    for cell, number in (((0, 0), 1), ((3, 0), 1), ((1.0, 0), 1), ("ab", 1), ((1, 0), 9)):
        with pytest.raises(PositionError):
            analysis.suppose(cell, number)


@settings(max_examples=300)
@given(support.small_positions())
def test_with_few_arrangements_the_move_and_its_chance_are_those_of_perfect_play(position):
    board, view = position
    assume(board.mines < len(support.covered(view)) <= 9)
    perfect, move = PerfectPlay(view, board.mines), best_move(view, board.mines)
    odds = support.brute_force_odds(view, board.mines)
    assert move.win_chance == perfect.wins() / len(perfect.fitting)
    assert perfect.wins_after(move.cell) == perfect.wins()
    assert move.risk == float(odds[move.cell])
    assert (move.reason == "safe") == (move.risk == 0) == (min(odds.values()) == 0)


def test_every_reason_on_expert_is_true_of_the_odds():
    for view, move in expert_views():
        lowest = min(support.odds_by_cell(view, 99).values())
        if move.reason == "safest":
            assert move.risk == lowest
        elif move.reason == "fifty_fifty":
            assert move.risk <= 0.5
        elif move.reason == "pocket":
            assert move.win_chance is None
        elif move.reason == "searched":
            assert 0 < move.win_chance <= 1 - move.risk
        else:
            assert move.risk > lowest and move.win_chance is None
    reasons = {move.reason for _, move in expert_views()}
    assert reasons >= {"safest", "fifty_fifty", "searched", "progress", "averts_fifty_fifty"}


def test_a_guess_is_a_cell_that_can_show_more_than_one_number():
    for view, move in expert_views():
        if move.reason not in ("fifty_fifty", "searched", "pocket"):
            analysis = Analysis(view, 99)
            assert sum(bool(analysis.suppose(move.cell, n).weight) for n in range(9)) > 1


def test_a_fifty_fifty_is_taken_at_once_though_safer_guesses_remain():
    view = [".3.4" + "." * 30] * 2
    move = best_move(view, 12)
    assert (move.cell[0], move.risk, move.reason) == (0, 0.5, "fifty_fifty")


def test_a_pocket_is_searched_alone_and_its_best_guess_is_no_fault_while_safe_cells_wait():
    pocket = ["...210", ".3..20", "....20"]
    perfect = PerfectPlay(pocket, 5)
    view = [row + number + "." * 20 for row, number in zip(pocket, "232", strict=True)]
    move = best_move(view, 17)
    assert move.reason == "pocket" and perfect.wins_after(move.cell) == perfect.wins()

    view = [row + "0" + "." * 20 for row in pocket]
    assert best_move(view, 17).reason == "safe"
    causes = [judge_loss(view, 17, Move(0, "open", *cell)).cause for cell in (move.cell, (0, 0))]
    assert causes == ["bad_luck", "needless_guess"]


def test_a_flagged_cell_is_named_only_if_no_other_is_as_good():
    assert best_move(["F.", "11"], 1).cell == (1, 0)
    assert best_move(["F.", "00", "..", ".."], 1).cell == (1, 0)


def test_slices_give_the_same_move_and_a_small_budget_still_gives_one():
    view, move = next(each for each in expert_views() if each[1].reason == "progress")
    progress, sliced = support.drain(best_move_in_slices(view, 99))
    assert sliced == move and len(progress) > 5 and all(0 <= share <= 1 for share in progress)
    for budget in range(0, 3000, 100):
        try:
            probabilities(view, 99, budget=budget)
        except BudgetError:
            continue
        hurried = best_move(view, 99, budget=budget)
        assert (hurried.reason, hurried.win_chance) == ("safest", None)
        return
    pytest.fail("no budget was enough to count the position")


def test_over_budget_a_simple_safe_cell_is_still_found_and_nothing_is_made_up():
    with pytest.raises(BudgetError) as raised:
        best_move(support.LATTICE, support.LATTICE_MINES, budget=20_000)
    assert pickle.loads(pickle.dumps(raised.value)).steps == 20_000
    view = [*support.LATTICE, "." * 40, "." * 40, "." * 39 + "0"]
    move = best_move(view, support.LATTICE_MINES, budget=20_000)
    assert move == ((38, 41), 0, None, "safe")


@pytest.mark.parametrize(("side", "mines"), [(1, 0), (12, 1), (44, 1), (255, 13_000)])
def test_an_untouched_board_of_any_size_gets_a_move(side, mines):
    assert best_move(["." * side] * side, mines).risk == mines / side**2


def test_a_finished_position_has_no_move():
    with pytest.raises(PositionError, match="no move"):
        best_move(["1."], 1)
