"""A game in which a mine is marked and play goes on."""

from itertools import combinations
from random import Random

import pytest

from engine import Board, Game, Move, Spec, generate, probabilities
from engine.position import Position
from engine.slices import finish
from engine.solver import best_move, hint, judge_loss, pattern_of, patterns, review
from engine.tally import tally

BOARD = Board.from_rows(["*.*.", "....", "...."])


def moves(*steps):
    return [Move(100 * number, *step) for number, step in enumerate(steps)]


def played(*steps):
    return Game(BOARD, moves(("open", 1, 1), *steps), plays_on=True)


def test_only_the_mine_that_was_hit_is_shown_and_it_counts_as_found():
    game = played(("question", 0, 0))
    assert game.apply(Move(0, "open", 0, 0)) == game.grid.bit(0, 0)
    assert (game.status, game.mines_hit, game.mines_left) == ("playing", 1, 1)
    assert (game.face(0, 0), game.face(2, 0)) == ("exploded", "covered")
    assert game.view() == ["@...", ".2..", "...."]
    assert Position.from_view(game.view(), 2)._replace(grid=game.grid) == game.position


@pytest.mark.parametrize("kind", ["open", "chord", "flag", "question", "clear"])
def test_no_move_changes_a_marked_mine(kind):
    game = played(("open", 0, 0))
    before = game.position
    assert game.apply(Move(0, kind, 0, 0)) == 0
    assert (game.position, game.mines_hit) == (before, 1)


def test_a_chord_counts_it_as_a_flag_and_the_clear_leaves_it_marked():
    game = played(("open", 0, 0), ("flag", 2, 0), ("chord", 1, 1), ("open", 3, 0))
    assert (game.status, game.mines_hit) == ("won", 1)
    assert (game.face(0, 0), game.face(2, 0)) == ("exploded", "flag")


def test_a_chord_on_wrong_flags_hits_every_mine_round_it_and_leaves_the_flags_unjudged():
    game = played(("flag", 1, 0), ("flag", 0, 1), ("chord", 1, 1))
    assert (game.status, game.mines_hit) == ("playing", 2)
    assert game.view() == ["@F@.", "F211", "0000"]
    assert game.face(1, 0) == "flag"


def test_an_ordinary_game_still_ends_at_the_mine():
    game = Game(BOARD, moves(("open", 1, 1), ("open", 0, 0)))
    assert (game.status, game.mines_hit, game.view()[0]) == ("lost", 0, "....")


def test_the_tally_counts_the_mines_and_charges_nothing_for_them():
    log = moves(("open", 1, 1), ("open", 0, 0), ("open", 0, 0), ("open", 1, 0))
    numbers = tally(BOARD, log, plays_on=True)
    assert (numbers.mines_hit, numbers.time_ms, numbers.left) == (1, 300, (4, 1))
    assert not numbers.used_flags


def careless_games(count):
    """Each position of some small games that open cells at random, with the move made there."""
    for number in range(count):
        board = generate(Spec(5, 5, 5), bytes([number] * 32), 0, 0)
        game, chance = Game(board, [Move(0, "open", 0, 0)], plays_on=True), Random(number)
        while game.status == "playing":
            cells = game.grid.cells(game.position.covered & ~game.flags)
            move = Move(0, "open", *chance.choice(cells))
            yield game.copy(), move
            game.apply(move)


def counted_odds(game):
    grid, board = game.grid, game.board
    covered = grid.cells(game.position.covered)
    free = [cell for cell in covered if not game.exploded & grid.bit(*cell)]
    layouts = (
        Board(grid, game.exploded | grid.mask(some))
        for some in combinations(free, board.mines - game.mines_hit)
    )
    opened = grid.cells(game.opened)
    fitting = [b for b in layouts if all(b.number(*c) == board.number(*c) for c in opened)]
    return {cell: sum(b.is_mine(*cell) for b in fitting) / len(fitting) for cell in covered}


def test_the_solver_takes_a_marked_mine_as_known():
    positions = [(game, move) for game, move in careless_games(40) if game.mines_hit]
    assert len(positions) > 100
    for game, move in positions:
        view, odds = game.view(), counted_odds(game)
        chances = probabilities(view, 5)
        assert {(x, y): chances[5 * y + x] for x, y in odds} == pytest.approx(odds)
        found = hint(view, 5)
        assert game.face(*found.cell) == "covered" and found.risk == pytest.approx(odds[found.cell])
        if 0 in odds.values():
            assert found.proof and odds[best_move(view, 5).cell] == 0
        hinted = [pattern_of(view, 5, found.proof)] if found.proof else []
        for pattern in (*patterns(view, 5), *hinted):
            assert all(odds[c] == 0 for c in pattern.safe)
            assert all(odds[c] == 1 for c in pattern.mines)
        if game.board.is_mine(move.x, move.y):
            assert judge_loss(view, 5, move).risk == pytest.approx(odds[move.x, move.y])


def test_a_review_judges_each_mine_and_knows_it_from_then_on():
    board = Board.from_rows(["*..*", "...."])
    log = moves(("open", 0, 1), ("open", 0, 0), ("open", 1, 0), ("open", 3, 0))
    marks = finish(review(board, log, plays_on=True)).marks
    # The third move is no guess, as the 1 has its mine by then.
    assert [(mark.move, mark.fatal) for mark in marks] == [(1, True), (3, True)]
    assert marks[0].risk == pytest.approx(1 / 3)
    assert marks[1][3:] == (pytest.approx(1 / 2), True, "bad_luck")
