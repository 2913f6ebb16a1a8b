"""The moments of a game that are worth a drill."""

import random

from engine import LEVELS, Board, Game, Move, generate
from engine.slices import finish
from engine.training.exercise import exercise_before
from engine.training.study import study
from tests.engine.solver.support import check_claims, covered_around, seed

# Opened at the bottom, it shows 2-1-2-1-2 along a wall.
WALL = Board.from_rows(["......*", ".**..*.", "..*.*..", "*......", "......*"])
START = Move(0, "open", 3, 4)


def test_a_missed_1_2_1_is_a_moment_with_its_name():
    found = finish(study(WALL, [START, Move(900, "open", 2, 2)]))
    [moment] = found.moments
    assert (moment.move, moment.fault, moment.topic) == (1, "mistake", "1-2-1")
    assert (found.sound, found.opening_moves) == (1, 2)
    assert found.pauses == ((1, 900, "1-2-1"),)


def test_a_needless_guess_is_a_moment_though_it_was_survived():
    [moment] = finish(study(WALL, [START, Move(900, "open", 0, 0)])).moments
    assert (moment.fault, moment.topic) == ("needless_guess", "1-2-1")


def test_a_worse_guess_is_a_moment_about_guessing():
    board = Board.from_rows(["...*.", "*....", "...*.", "*...*"])
    moves = [Move(0, "open", x, 3) for x in (1, 2, 3)] + [Move(0, "open", 3, 2)]
    moment = finish(study(board, moves)).moments[-1]
    assert (moment.move, moment.fault, moment.topic) == (3, "worse_guess", "guessing")


def test_a_hesitation_is_long_in_seconds_and_against_the_player_s_own_pace():
    def faults(usual, longest):
        moves = [START, Move(longest, "flag", 2, 2), Move(longest + usual, "flag", 4, 2)]
        moves += [Move(longest + usual * (2 + n), "open", 1 + 2 * n, 2) for n in range(3)]
        return [(each.move, each.fault) for each in finish(study(WALL, moves)).moments]

    assert faults(usual=300, longest=4000) == [(1, "hesitation")]
    assert faults(usual=300, longest=2500) == faults(usual=3000, longest=9000) == []


def test_a_game_lost_by_its_first_move_or_never_begun_has_no_moments():
    for moves in ([], [Move(0, "flag", 0, 0)], [Move(0, "open", 2, 2)]):
        assert finish(study(WALL, moves)).moments == ()


def check_rule_is_true_as_drawn(exercise):
    """Less the cells that are marked as known, a lone number's cells are all of one kind."""
    game, pattern = exercise.game, exercise.pattern
    if pattern.name == "all mines":
        [clue] = pattern.clues
        cells = covered_around(game.view(), clue) - set(pattern.known_safe)
        assert len(cells) == game.board.number(*clue)


def test_every_moment_of_careless_games_gives_the_exercise_that_it_names():
    faults = set()
    for number in range(40):
        board, chance = generate(LEVELS["intermediate"], seed(number), 8, 8), random.Random(number)
        moves = [Move(0, "open", 8, 8)]
        game = Game(board, moves)
        while game.status == "playing":
            grid = game.grid
            cell = chance.choice(grid.cells(grid.dilate(game.opened) & ~game.flags))
            careful = "flag" if board.is_mine(*cell) else "open"
            kind = chance.choice(["open", "flag"]) if chance.random() < 0.05 else careful
            time = moves[-1].t + chance.choice([200] * 9 + [5000])
            move = Move(time, "chord" if game.is_open(*cell) else kind, *cell)
            if game.apply(move):
                moves.append(move)
            elif not grid.dilate(game.opened) & ~(game.opened | game.flags):
                break
        for moment in finish(study(board, moves)).moments:
            exercise = finish(
                exercise_before(Game(board, moves[: moment.move]), moves[moment.move])
            )
            assert (exercise.id, exercise.topic) == (moment.exercise, moment.topic)
            assert not exercise.game.flags & ~exercise.odds.mines
            if exercise.pattern:
                check_claims(exercise.game.view(), board.mines, [exercise.pattern])
                check_rule_is_true_as_drawn(exercise)
            if proof := exercise.proof:
                assert exercise.game.face(*proof.cell) == "covered"
            faults.add(moment.fault)
    assert faults == {"mistake", "needless_guess", "hesitation"}
