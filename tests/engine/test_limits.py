import pytest
from hypothesis import given

from engine import LEVELS, Board, BoardError, Game, Move, MoveError, Spec, SpecError, generate
from tests.engine.games import board_rows


def test_the_levels_are_the_classic_ones():
    sizes = {name: (spec.width, spec.height, spec.mines) for name, spec in LEVELS.items()}
    assert sizes == {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
    assert Spec(30, 16, 99, no_guess=True).level == "expert"
    assert Spec(16, 30, 99).level is None


@pytest.mark.parametrize("size", [(1, 2, 1), (2, 1, 1), (100, 100, 1), (100, 100, 9999)])
def test_boards_at_the_limits_are_dealt(size):
    board = generate(Spec(*size), bytes(32), 0, 0)
    assert (board.width, board.height, board.mines) == size


@pytest.mark.parametrize(
    ("size", "code", "high"),
    [
        ((0, 9, 1), "width", 100),
        ((101, 9, 1), "width", 100),
        ((9.0, 9, 1), "width", 100),
        (("9", 9, 1), "width", 100),
        ((9, -1, 1), "height", 100),
        ((9, 101, 1), "height", 100),
        ((9, True, 1), "height", 100),
        ((9, 9, 0), "mines", 80),
        ((9, 9, 81), "mines", 80),
        ((9, 9, None), "mines", 80),
    ],
)
def test_a_board_outside_the_limits_is_refused_by_name(size, code, high):
    with pytest.raises(SpecError, match=f"{code} .* from 1 to {high}") as caught:
        Spec(*size)
    assert isinstance(caught.value, ValueError)
    assert (caught.value.code, caught.value.low, caught.value.high) == (code, 1, high)


def test_one_cell_is_too_few():
    with pytest.raises(SpecError, match="at least 2 cells"):
        Spec(1, 1, 1)


@pytest.mark.parametrize("seed", [b"", bytes(31), bytes(33), "0" * 32, None])
def test_a_seed_is_32_bytes(seed):
    with pytest.raises(ValueError, match="32 bytes"):
        generate(LEVELS["beginner"], seed, 0, 0)


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (3, 0), (0, 2), (1.0, 0), (0, True)])
def test_cells_off_the_board_are_refused(cell):
    with pytest.raises(MoveError, match="not on this 3x2 board"):
        generate(Spec(3, 2, 1), bytes(32), *cell)
    with pytest.raises(MoveError, match="not on this 3x2 board"):
        Game(Board.from_rows(["..*", "..."])).apply(Move(0, "open", *cell))


def test_an_unknown_kind_of_move_is_refused():
    with pytest.raises(MoveError, match="one of open, chord, flag, question, clear"):
        Game(Board.from_rows([".*"])).apply(Move(0, "dig", 0, 0))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("..*", "list of strings"),
        ([b"..*"], "list of strings"),
        ([], "1 to 255"),
        ([""], "1 to 255"),
        (["." * 256], "1 to 255"),
        (["."] * 256, "1 to 255"),
        (["..", "."], "row 1 has 1 cells"),
        (["...", ".1."], "row 1 may hold only"),
    ],
)
def test_rows_that_are_no_board_are_refused(rows, message):
    with pytest.raises(BoardError, match=message):
        Board.from_rows(rows)


@given(board_rows())
def test_a_board_gives_back_its_rows(rows):
    board = Board.from_rows(rows)
    assert board.rows() == rows
    assert len({board, Board.from_rows(board.rows())}) == 1
