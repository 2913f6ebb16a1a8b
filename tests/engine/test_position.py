"""A position holds all that the player sees, and nothing more."""

from hypothesis import given

from engine import Board, Game, Move
from engine.position import Position
from tests.engine.games import games


def but_for_the_grid(position):
    return position._replace(grid=position.size)


@given(games())
def test_a_game_in_play_gives_just_what_can_be_read_from_its_rows(board_and_moves):
    board, moves = board_and_moves
    game = Game(board)
    for move in moves:
        typed = Position.from_view(game.view(), board.mines)
        assert but_for_the_grid(game.position) == but_for_the_grid(typed)
        game.apply(move)
        if game.status != "playing":
            break


def test_later_moves_leave_a_position_as_it_was():
    game = Game(Board.from_rows([".*.", "..."]), [Move(0, "open", 0, 0)])
    before = game.position
    game.apply(Move(0, "flag", 2, 0))
    game.apply(Move(0, "open", 1, 0))
    assert (before.status, before.view(), before.face(1, 0)) == (
        "playing",
        ["1..", "..."],
        "covered",
    )


def test_rows_that_no_mines_fit_still_have_their_faces():
    rows = [".F?012", "345678"]
    position = Position.from_view(rows, 0)
    faces = [position.face(*cell) for cell in position.grid.cells(position.grid.full)]
    assert faces == ["covered", "flag", "question", *"012345678"]
    assert (position.view(), position.mines_left) == (rows, -1)


def test_a_cell_that_is_given_a_number_loses_its_mark():
    position = Position.from_view(["F?."], 1)
    assert position.showing(0, 0).showing(1, 1).view() == ["01."]
