"""Exercises need their pattern, and answers are judged by proof alone."""

from itertools import combinations
from typing import get_args

import pytest
from hypothesis import given, settings

from engine import Game
from engine.position import Position
from engine.random_stream import RandomStream
from engine.slices import finish
from engine.solver import Analysis
from engine.solver.budget import Budget
from engine.solver.counting.odds import Odds
from engine.training.candidates import filled_in
from engine.training.fresh_exercises import ExerciseSetting, example_of, fresh_exercise, suited
from engine.training.outlines import OUTLINES
from engine.training.topics import GUESSING, ONE_NUMBER, TOPICS
from engine.training.turning import facing_of
from tests.engine.solver.support import (
    arrangements,
    check_claims,
    covered,
    covered_around,
    odds_by_cell,
    seed,
    small_positions,
)


def needs_and_cells(game: Game):
    """What each number says to someone who trusts the flags."""
    view, flags = game.view(), set(game.grid.cells(game.flags))
    for x, y in game.grid.cells(game.opened):
        around = covered_around(view, (x, y))
        if around - flags:
            yield int(view[y][x]) - len(around & flags), around - flags


def numbers_needed(game):
    """1 or 2 if that many numbers settle a cell, by a plain search, and otherwise 3."""
    numbers = list(needs_and_cells(game))
    if any(needs in (0, len(cells)) for needs, cells in numbers):
        return 1
    for pair in combinations(numbers, 2):
        for (more, own), (fewer, other) in (pair, pair[::-1]):
            if own & other and own != other and more - fewer == len(own - other):
                return 2
    return 3


def check_exercise(exercise, topic):
    game, odds = exercise.game, odds_by_cell(exercise.game.view(), exercise.game.board.mines)
    assert exercise.topic == topic
    assert all(odds[flag] == 1 for flag in game.grid.cells(game.flags))
    harder = topic in ("1-3-1 corner", "chain", "mine counting", GUESSING)
    assert numbers_needed(game) == (1 if topic in ONE_NUMBER else 3 if harder else 2)
    unflagged = {odds[cell] for cell in odds if game.face(*cell) == "covered"}
    assert bool(unflagged & {0, 1}) == (topic != GUESSING)
    if pattern := exercise.pattern:
        check_claims(game.view(), game.board.mines, [pattern])
        assert {game.face(*cell) for cell in pattern.known_mines} <= {"flag"}


@pytest.mark.parametrize("topic", TOPICS)
def test_an_exercise_needs_its_pattern_and_nothing_simpler_solves_it(topic):
    check_exercise(example_of(topic), topic)
    for setting in get_args(ExerciseSetting):
        made = [finish(fresh_exercise(topic, setting, seed(number))) for number in range(5)]
        for exercise in made:
            check_exercise(exercise, topic)
        assert len({exercise.id for exercise in made}) >= (2 if setting == "bare" else 5)


@pytest.mark.parametrize("topic", TOPICS)
def test_every_outline_can_be_filled_in_so_that_none_is_tried_for_ever(topic):
    for outline in OUTLINES[topic]:
        stream = RandomStream(seed(0), "test")
        games = (game for _ in range(3000) for game in filled_in(topic, stream, outline))
        assert any(suited(game, topic, "bare") for game in games)


def test_a_seed_gives_one_exercise_which_can_face_any_way():
    made = [finish(fresh_exercise("1-2-1", "reduced", seed(1), facing)) for facing in range(4)]
    assert [facing_of(exercise) for exercise in made] == [0, 1, 2, 3]
    assert made[2].id == finish(fresh_exercise("1-2-1", "reduced", seed(1), 2)).id
    assert all(exercise.pattern.known_mines for exercise in made)


@pytest.mark.parametrize("topic", TOPICS[:-1])
def test_any_provable_answer_is_right_and_any_other_is_refuted(topic):
    exercise = finish(fresh_exercise(topic, "game", seed(topic)))
    game, view = exercise.game, exercise.game.view()
    for cell, risk in odds_by_cell(view, game.board.mines).items():
        for is_mine in (False, True):
            verdict = finish(exercise.judge(cell, is_mine=is_mine))
            assert verdict.right == (risk == is_mine)
            if not verdict.right:
                mines = set(verdict.refutation)
                assert (cell in mines) != is_mine and len(mines) == game.board.mines
                assert mines <= set(covered(view))
                for x, y in game.grid.cells(game.opened):
                    assert len(covered_around(view, (x, y)) & mines) == int(view[y][x])


def test_a_guess_is_judged_by_its_risk_and_not_by_its_luck():
    exercise = example_of(GUESSING)
    analysis = Analysis(exercise.game.view(), exercise.game.board.mines)
    by_risk = sorted(covered(exercise.game.view()), key=analysis.risk)
    assert finish(exercise.judge(by_risk[0], is_mine=False)).right
    lucky = next(cell for cell in by_risk[::-1] if not exercise.game.board.is_mine(*cell))
    assert not finish(exercise.judge(lucky, is_mine=False)).right


@given(small_positions())
@settings(max_examples=200, deadline=None)
def test_an_example_arrangement_is_one_that_brute_force_finds(position):
    board, view = position
    example = finish(
        Odds.of(Position.from_view(view, board.mines), Budget(None))
    ).arrangements.example()
    assert set(board.grid.cells(example)) in arrangements(view, board.mines)
