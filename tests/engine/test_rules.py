from hypothesis import given, settings

from engine import Board, Game, Move
from tests.engine.games import games
from tests.engine.naive import NaiveGame


def played(rows, *moves):
    return Game(Board.from_rows(rows), [Move(0, *move) for move in moves])


@settings(max_examples=200)
@given(games())
def test_every_move_does_what_the_naive_rules_say(board_and_moves):
    board, moves = board_and_moves
    game, model = Game(board), NaiveGame(board.rows())
    faces = dict.fromkeys(model.cells, "covered")
    for move in moves:
        reported = set(board.grid.cells(game.apply(move)))
        model.apply(move.kind, (move.x, move.y))
        before, faces = faces, {cell: game.face(*cell) for cell in model.cells}

        assert game.status == model.status
        assert faces == {cell: model.face(cell) for cell in model.cells}
        assert reported == {cell for cell in faces if faces[cell] != before[cell]}
    assert game.view() == model.view()
    assert game.mines_left == len(model.mines) - len(model.flags())


def test_a_flood_leaves_flags_shut_and_opens_question_marks():
    game = played(["......*"], ("question", 1, 0), ("flag", 3, 0), ("open", 0, 0))
    assert game.view() == ["000F..."]


def test_a_flood_does_not_wrap_round_the_edge():
    assert played(["..*..", "..*.."], ("open", 4, 0)).view() == ["...20", "...20"]


def test_a_winding_flood_needs_no_recursion():
    wall, corridor = "*" * 251 + "....", ["." * 255] * 3
    rows = [*corridor, wall, *corridor, wall[::-1]] * 6
    assert played(rows, ("open", 0, 0)).is_open(254, 45)


def test_a_chord_needs_exactly_as_many_flags_as_the_number():
    rows, start = ["*..", "...", "..*"], [("open", 1, 0)]
    assert played(rows, *start, ("chord", 1, 0)).view()[0] == ".1."
    assert played(rows, *start, ("question", 0, 0), ("chord", 1, 0)).view()[0] == "?1."
    assert played(rows, *start, ("flag", 0, 0), ("chord", 1, 0)).view()[0] == "F10"
    assert played(rows, *start, ("flag", 0, 0), ("flag", 0, 1), ("chord", 1, 0)).view()[0] == "F1."


def test_opening_a_satisfied_number_does_not_chord():
    assert played(["*..*"], ("open", 1, 0), ("flag", 0, 0), ("open", 1, 0)).view() == ["F1.."]


def test_a_win_needs_no_flags_and_flags_the_rest():
    game = played(["*.*"], ("question", 0, 0), ("open", 1, 0))
    assert (game.status, game.view(), game.mines_left) == ("won", ["F2F"], 0)


def test_a_loss_shows_mines_right_and_wrong_flags_and_the_fatal_mine():
    game = played(["*.**."], ("flag", 0, 0), ("flag", 1, 0), ("open", 2, 0))
    faces = [game.face(x, 0) for x in range(5)]
    assert faces == ["flag", "wrong-flag", "exploded", "mine", "covered"]
    assert game.view() == ["FF..."]


def test_marks_go_round_with_and_without_question_marks():
    def cycle(question_marks):
        game = played([".*"])
        for _ in range(4):
            game.apply(Move(0, game.position.next_mark(0, 0, question_marks), 0, 0))
            yield game.view()[0][0]

    assert "".join(cycle(False)) == "F.F."
    assert "".join(cycle(True)) == "F?.F"


def test_a_copy_plays_on_alone():
    game = played([".*."])
    game.copy().apply(Move(0, "open", 1, 0))
    assert (game.status, game.view()) == ("playing", ["..."])
