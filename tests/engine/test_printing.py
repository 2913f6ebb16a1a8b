"""Boards and games as text, as pictures and as pickles."""

import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given

from engine import Board, Game, Move, Spec, SpecError, bots, formats, measure, solver
from tests.engine.games import games

BOARD = Board.from_rows(["..*.", "...*", "...*"])
MOVES = [Move(0, "open", 0, 0), Move(0, "flag", 3, 0), Move(0, "question", 3, 2)]


def cells_drawn(thing):
    picture = ElementTree.fromstring(thing._repr_svg_())
    return [b"".join(map(ElementTree.tostring, cell)) for cell in picture.findall("{*}g")]


def test_a_board_prints_its_mines_and_its_repr_builds_it():
    assert str(BOARD) == "..*.\n...*\n...*"
    assert eval(repr(BOARD)) == BOARD


def test_a_game_prints_its_mines_only_once_it_is_lost():
    game = Game(BOARD, MOVES)
    assert str(game) == "01.F\n013.\n002?"
    game.apply(Move(0, "open", 2, 0))
    assert str(game) == "01@X\n013*\n002*"


@given(games())
def test_a_view_shows_each_face(game):
    game = Game(*game)
    if game.status != "lost":
        assert str(game).splitlines() == game.view()


def test_a_running_games_picture_does_not_depend_on_the_hidden_mines():
    one, other = (
        Game(Board.from_rows(rows), [Move(0, "open", 0, 0)])
        for rows in ([".*..", "...*"], ["..*.", "*..."])
    )
    assert one._repr_svg_() == other._repr_svg_()
    assert one.board._repr_svg_() != other.board._repr_svg_()


def test_each_face_has_a_picture_of_its_own():
    game = Game(BOARD, [*MOVES, Move(0, "flag", 3, 1)])
    lost = game.copy()
    lost.apply(Move(0, "open", 2, 0))
    pictures = {}
    for each in (game, lost):
        faces = [each.face(x, y) for y in range(3) for x in range(4)]
        for face, picture in zip(faces, cells_drawn(each), strict=True):
            assert pictures.setdefault(picture, face) == face
    assert {"covered", "question", "flag", "wrong-flag", "mine", "exploded"} < {*pictures.values()}


def test_objects_survive_pickling():
    result = bots.play(bots.safest, 0, Spec(9, 9, 10))
    game = Game(BOARD, MOVES)
    for thing in (BOARD, Spec(9, 9, 10), result, solver.hint(game.view(), 3)):
        assert pickle.loads(pickle.dumps(thing)) == thing
    assert pickle.loads(pickle.dumps(game)).view() == game.view()
    assert pickle.loads(pickle.dumps(measure(BOARD))).bbbv == measure(BOARD).bbbv
    replay = formats.read(formats.write_evf(result.board, result.moves))
    assert pickle.loads(pickle.dumps(replay)).board == result.board


@pytest.mark.parametrize(
    "error",
    [
        SpecError("mines", 1, 80, "too many mines"),
        formats.FormatError("too_large", limit=8),
        bots.BotError(7, "returned no cells"),
    ],
)
def test_errors_survive_pickling(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
