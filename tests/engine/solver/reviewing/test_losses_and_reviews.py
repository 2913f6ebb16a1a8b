import random
from math import prod

import pytest
from hypothesis import assume, given, settings

from engine import Board, Game, Move, MoveError, Spec, bots, generate
from engine.solver import Mark, judge_loss, review
from tests.engine.solver import support
from tests.engine.solver.guessing.perfect_play import PerfectPlay
from tests.engine.solver.proofs.test_hints import check_proof


def opening(x, y=0):
    return Move(0, "open", x, y)


@pytest.mark.parametrize(
    ("view", "mines", "move", "cause", "risk", "shown"),
    [
        (["1..."], 2, opening(1), "provable_mine", 1, (1, 0)),
        ([".1.."], 1, opening(0), "needless_guess", 1 / 2, (3, 0)),
        ([".1....."], 2, opening(0), "worse_guess", 1 / 2, None),
        ([".1....."], 2, opening(4), "bad_luck", 1 / 4, None),
        (["1.1F."], 2, Move(0, "chord", 2, 0), "wrong_flag", 1, (3, 0)),
        (["F1."], 1, Move(0, "chord", 1, 0), "bad_luck", 1 / 2, None),
        (["F1....."], 2, Move(0, "chord", 1, 0), "worse_guess", 1 / 2, None),
        (["F1.."], 1, Move(0, "chord", 1, 0), "needless_guess", 1 / 2, (3, 0)),
        (["1F.", "F2.", "..."], 2, Move(0, "chord", 1, 1), "wrong_flag", 1, None),
    ],
)
def test_each_cause_of_a_loss(view, mines, move, cause, risk, shown):
    judgement = judge_loss(view, mines, move)
    assert (judgement.cause, judgement.risk) == (cause, risk)
    assert (judgement.proof and judgement.proof.cell) == shown


def test_a_guess_within_a_point_of_the_best_is_bad_luck():
    judgement = judge_loss([".1" + "." * 102], 51, opening(0))
    assert (judgement.cause, judgement.risk, judgement.best_risk) == ("bad_luck", 0.5, 50 / 101)


def test_a_loss_over_budget_is_not_blamed_on_anything():
    judgement = judge_loss(support.LATTICE, support.LATTICE_MINES, opening(0), budget=20_000)
    assert judgement == ("unknown", None, None, None, None)


@pytest.mark.parametrize(
    "move",
    [opening(1), opening(3), opening(9), Move(0, "flag", 0, 0), Move(0, "chord", 1, 0)],
)
def test_a_move_that_cannot_have_lost_is_refused(move):
    with pytest.raises(MoveError):
        judge_loss([".1.."], 1, move)


@settings(max_examples=400)
@given(support.small_positions())
def test_judgements_agree_with_brute_force(position):
    board, view = position
    assume(len(support.covered(view)) <= 10)
    perfect, odds = PerfectPlay(view, board.mines), support.brute_force_odds(view, board.mines)
    fitting, lowest = perfect.fitting, min(odds.values())
    for x, y in support.cells(view):
        around = support.covered_around(view, (x, y))
        flags = {(i, j) for i, j in around if view[j][i] == "F"}
        kind, targets = "open", {(x, y)}
        if view[y][x] == str(len(flags)):
            kind, targets = "chord", around - flags
        elif view[y][x] != ".":
            continue
        if not any(board.is_mine(*cell) for cell in targets):
            continue
        judgement = judge_loss(view, board.mines, Move(0, kind, x, y))
        risk = sum(bool(each & targets) for each in fitting) / len(fitting)
        assert judgement.risk == pytest.approx(risk)
        if kind == "chord" and any(odds[flag] == 0 for flag in flags):
            assert judgement.cause == "wrong_flag" and judgement.proof.cell in flags
        elif any(odds[cell] == 1 for cell in targets):
            assert judgement.cause == "provable_mine"
        elif risk == 1:
            assert judgement.cause == "wrong_flag"
        elif (lowest and risk <= lowest + 0.01) or perfect.wins_after(*targets) == perfect.wins():
            assert judgement.cause == "bad_luck"
        else:
            assert judgement.cause == ("worse_guess" if lowest else "needless_guess")
        if judgement.proof:
            check_proof(view, board.mines, judgement.proof)


def play_carelessly(number):
    """A game with guesses of every kind, and the marks that judging each move alone gives."""
    chance = random.Random(number)
    board = generate(Spec(9, 9, 16), support.seed(number), 4, 4)
    moves, marks = [opening(4, 4)], []
    game = Game(board, moves)
    while game.status == "playing":
        odds = support.odds_by_cell(game.view(), board.mines)
        lucky = [cell for cell in odds if not board.is_mine(*cell)]
        careful = [cell for cell in odds if odds[cell] == 0] or lucky
        cell = chance.choice(chance.choices([careful, lucky, list(odds)], [20, 3, 1])[0])
        if odds[cell]:
            cause = judge_loss(game.view(), board.mines, opening(*cell)).cause
            marks.append(Mark.of(len(moves), cause, cell, odds[cell], board.is_mine(*cell)))
        moves.append(opening(*cell))
        game.apply(moves[-1])
    return board, moves, marks


def test_a_review_says_of_every_move_what_the_judge_of_a_loss_would():
    kinds = set()
    for number in range(60):
        board, moves, marks = play_carelessly(number)
        _, result = support.drain(review(board, moves))
        survival = prod(1 - mark.risk for mark in marks if mark.kind != "mistake")
        assert result == (tuple(marks), pytest.approx(survival), True)
        kinds.update((mark.kind, mark.cause) for mark in marks)
    assert kinds == {
        ("forced_guess", "bad_luck"),
        ("forced_guess", "worse_guess"),
        ("needless_guess", "needless_guess"),
        ("mistake", "provable_mine"),
    }


def test_our_own_bot_is_never_at_fault():
    riskier = 0
    for number in range(25):
        game = bots.play(bots.best, number)
        _, result = support.drain(review(game.board, game.moves))
        assert [mark.cause for mark in result.marks] == ["bad_luck"] * game.guesses
        for mark in result.marks:
            view = Game(game.board, game.moves[: mark.move]).view()
            riskier += mark.risk > min(support.odds_by_cell(view, 99).values()) + 0.01
    assert riskier > 5


@pytest.mark.parametrize(("flag", "fatal"), [((1, 0), False), ((0, 1), True)])
def test_a_chord_on_an_unproved_flag_is_judged_as_one_move(flag, fatal):
    moves = [opening(0, 0), Move(0, "flag", *flag), Move(0, "chord", 0, 0), opening(1, 0)]
    _, result = support.drain(review(Board.from_rows([".*", ".."]), moves))
    guess = Mark(2, "forced_guess", (0, 0), pytest.approx(2 / 3), fatal, "bad_luck")
    assert result.marks == (guess,)
    assert result.survival == pytest.approx(1 / 3)


def test_a_long_game_is_reviewed_in_slices():
    board = generate(Spec(30, 16, 99), support.seed("long"), 0, 0)
    moves = [opening(0, 0), *[Move(0, "flag", 29, 15), Move(0, "clear", 29, 15)] * 500]
    progress, result = support.drain(review(board, moves))
    assert len(progress) > 20
    assert progress == sorted(progress)
    assert 0 < progress[0] < progress[-1] <= 1
    assert result == ((), 1, True)


def test_a_review_over_budget_says_that_it_is_not_exact():
    board = Board.from_rows([".*", ".."])
    _, result = support.drain(review(board, [opening(0, 0), opening(1, 1)], budget=0))
    assert result == ((Mark(1, "unknown", (1, 1), None, False, "unknown"),), 1, False)


def test_an_empty_log_has_nothing_to_mark():
    assert support.drain(review(Board.from_rows([".*"]), [])) == ([], ((), 1, True))
