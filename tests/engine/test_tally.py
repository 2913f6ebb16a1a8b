import pytest

from engine import Board, Move
from engine.tally import Miss, tally

BOARD = Board.from_rows(["...", ".*.", "..."])


def numbers(*moves):
    return tally(BOARD, [Move(*move) for move in moves])


def test_a_won_game_with_every_kind_of_click():
    result = numbers(
        (0, "open", 1, 0),
        (100, "open", 1, 0),
        (200, "chord", 1, 0),
        (300, "question", 1, 1),
        (400, "flag", 1, 1),
        (500, "flag", 1, 0),
        (600, "clear", 2, 2),
        (700, "chord", 1, 0),
        (800, "chord", 0, 1),
        (2000, "open", 2, 2),
    )
    assert (result.status, result.time_ms, result.bbbv_solved, result.bbbv) == ("won", 2000, 8, 8)
    assert (result.left, result.right, result.double) == ((3, 1), (4, 2), (3, 1))
    assert result.clicks == (10, 4)
    assert (result.bbbv_per_second, result.efficiency) == pytest.approx((4, 0.8))
    assert result.used_flags


def test_a_loss_counts_what_was_solved_and_nothing_after_the_end():
    result = numbers((0, "open", 0, 0), (500, "open", 1, 1), (900, "flag", 2, 2))
    assert (result.status, result.time_ms, result.bbbv_solved) == ("lost", 500, 1)
    assert (result.clicks, result.bbbv_per_second, result.used_flags) == ((2, 0), 2, False)


def test_an_unfinished_game_runs_from_its_first_opening_to_its_last_move():
    result = numbers((0, "flag", 1, 1), (50, "open", 1, 1), (70, "open", 0, 0), (99, "open", 0, 0))
    assert (result.status, result.time_ms) == ("playing", 29)


def test_question_marks_and_flags_that_never_stood_are_not_flags_used():
    assert not numbers((0, "open", 0, 0), (1, "flag", 0, 0), (2, "question", 1, 1)).used_flags


def test_misses_are_wasted_clicks_up_to_the_deciding_move():
    moves = [Move(100, "open", 0, 0), Move(500, "open", 1, 1)]
    misses = [Miss(200, "left"), Miss(500, "right"), Miss(501, "left")]
    result = tally(BOARD, moves, misses)
    assert (result.left, result.right, result.double) == ((3, 1), (1, 1), (0, 0))
    assert (result.efficiency, result.time_ms, result.used_flags) == (0.25, 400, False)
    assert tally(BOARD, moves[:1], misses).clicks == (4, 3)


def test_rates_are_absent_where_they_would_divide_by_zero():
    assert numbers().efficiency is None
    assert numbers((0, "open", 0, 0)).bbbv_per_second is None
