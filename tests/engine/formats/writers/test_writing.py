import math
import random
from datetime import UTC, datetime

import pytest
from hypothesis import given

from engine import LEVELS, Board, Game, Move, MoveError, Spec, generate
from engine.formats import FormatError, read, write_evf, write_mbf
from engine.formats.limits import MAX_EVENTS, MAX_MOVES
from engine.tally import Miss, tally
from tests.engine.formats.peer import length_in_pixels, read_by_the_peer
from tests.engine.formats.samples import MOVES, ROWS, mbf
from tests.engine.games import board_rows, games, random_log

BOARD = Board.from_rows(ROWS)
LOG = [Move(*move) for move in MOVES]
HOUR_MS = 3_600_000


def log(*moves):
    return [Move(*move) for move in moves]


def varied_games():
    rng = random.Random(1)
    for _ in range(150):
        spec = rng.choice([LEVELS["beginner"], Spec(7, 4, 2), Spec(1, 9, 2), Spec(5, 5, 12)])
        board = generate(spec, rng.randbytes(32), 0, 0)
        yield board, random_log(board, rng, rng.choice([3, 30, 300]))
    yield BOARD, []
    yield BOARD, log((0, "flag", 0, 0))
    yield BOARD, log((0, "open", 0, 0))
    yield BOARD, [move._replace(t=number * 5 * HOUR_MS) for number, move in enumerate(LOG)]
    chord_on_a_zero = log(
        (0, "flag", 1, 0), (0, "open", 0, 0), (5, "clear", 1, 0), (9, "chord", 0, 0)
    )
    yield Board.from_rows(["....*"]), chord_on_a_zero
    largest = generate(Spec(100, 100, 1500), bytes(32), 99, 99)
    yield largest, log((0, "open", 99, 99), (700, "flag", 0, 0), (900, "chord", 99, 99))


def test_ms_toollib_reads_back_the_same_board_outcome_and_time(tmp_path):
    played = list(varied_games())
    files = [write_evf(board, moves) for board, moves in played]
    outcomes = set()
    for (board, moves), data, seen in zip(
        played, files, read_by_the_peer(files, tmp_path), strict=True
    ):
        numbers, ours = tally(board, moves), read(data)
        outcomes.add(numbers.status)
        assert (seen["rows"], seen["bbbv"]) == (board.rows(), numbers.bbbv)
        assert (seen["won"], seen["time_ms"]) == (numbers.status == "won", numbers.time_ms)
        if numbers.status != "lost":
            assert list(map(tuple, seen["opened"])) == board.grid.cells(Game(board, moves).opened)
            assert seen["clicks"] == [ours.left, ours.right, ours.double]
    assert outcomes == {"won", "lost", "playing"}


def test_ms_toollib_reads_the_player_date_and_mode(tmp_path):
    data = write_evf(BOARD, LOG, player="Işık\0", started_at_ms=1_800_000_000_000, no_guess=True)
    [seen] = read_by_the_peer([data], tmp_path)
    assert (seen["player"], read(data).player, seen["mode"]) == ("Işık", "Işık", 5)
    assert (seen["start"], seen["end"]) == (1_800_000_000_000_000, 1_800_000_001_230_000)


@pytest.mark.parametrize("no_guess", [False, True])
@pytest.mark.parametrize("aided", [False, True])
def test_the_date_and_both_modes_are_read_back(no_guess, aided, tmp_path):
    data = write_evf(BOARD, LOG, started_at_ms=1_800_000_000_500, no_guess=no_guess, aided=aided)
    replay, [seen] = read(data), read_by_the_peer([data], tmp_path)
    assert replay.started == datetime(2027, 1, 15, 8, 0, 0, 500_000, UTC)
    assert (replay.no_guess, replay.aided) == (no_guess, aided)
    assert (seen["mode"], seen["fair"]) == (5 * no_guess, not aided)


def test_our_files_from_before_the_fair_bit_are_not_taken_for_aided():
    data = write_evf(BOARD, LOG, aided=True).replace(b"in Python", b"(Python)")
    assert (read(data).aided, read(data).started) == (False, None)


def test_clicks_are_made_where_the_pointer_is_and_add_nothing_to_its_path(tmp_path):
    moves = log((100, "open", 3, 0), (500, "flag", 3, 0), (900, "open", 0, 0))
    path = [(100, 3.25, 0.75), (200, 3.5, 0.125), (300, 2.5, 2.5), (800, 0.875, 0.125)]
    data = write_evf(BOARD, moves, path=[(0, 1, 1), *path, (901, 3, 2)])
    replay, [seen] = read(data), read_by_the_peer([data], tmp_path)
    assert list(replay.moves) == [move._replace(t=move.t - 100) for move in moves]
    assert {(t - 100, x, y) for t, x, y in path} <= set(replay.path())
    places = [sample[1:] for sample in path]
    length = 16 * sum(map(math.dist, places, places[1:]))
    assert (seen["path"], length_in_pixels(replay)) == pytest.approx((length, length))


def test_no_path_or_misses_change_a_game(tmp_path):
    rng, files, replays = random.Random(2), [], []
    for board, moves in varied_games():
        times = [move.t for move in moves] or [0]
        xs = [
            -1e9,
            math.nan,
            math.inf,
            board.width,
            *(rng.random() * board.width for _ in range(9)),
        ]
        path = [
            (rng.choice(times) - rng.choice([0, 1]), rng.choice(xs), rng.uniform(-1, board.height))
            for _ in range(100)
        ]
        misses = [Miss(rng.choice(times), rng.choice(["left", "right"])) for _ in range(3)]
        files.append(write_evf(board, moves, path=path, misses=misses))
        plain, replay = read(write_evf(board, moves)), read(files[-1])
        assert (replay.moves, replay.status) == (plain.moves, plain.status)
        replays.append(replay)
    for replay, seen in zip(replays, read_by_the_peer(files, tmp_path), strict=True):
        assert seen["won"] == (replay.status == "won")
        if replay.status == "won":
            assert seen["time_ms"] == replay.time_ms
            assert seen["clicks"] == [replay.left, replay.right, replay.double]


def test_misses_are_read_back_up_to_the_deciding_click():
    misses = (Miss(0, "left"), Miss(600, "right"), Miss(1230, "left"))
    replay = read(write_evf(BOARD, LOG, misses=[*misses, Miss(1231, "left")]))
    assert (replay.misses, replay.time_ms) == (misses, 1230)
    assert all(x < 4 for _, x, _ in replay.path())
    assert write_evf(BOARD, LOG[:1], misses=misses)[1] & 0x10  # No flags were used.


@pytest.mark.slow
def test_a_path_too_long_to_read_back_is_thinned():
    path = [(t // 500, t % 4, 1) for t in range(MAX_EVENTS + 1)]
    assert read(write_evf(BOARD, LOG, path=path)).status == "won"


@given(games())
def test_we_read_back_the_same_game_but_for_its_question_marks(board_and_moves):
    board, moves = board_and_moves
    replay, numbers = read(write_evf(board, moves)), tally(board, moves)
    assert (replay.board, replay.status, replay.time_ms) == (board, numbers.status, numbers.time_ms)
    assert Game(board, replay.moves).view() == [
        row.replace("?", ".") for row in Game(board, moves).view()
    ]


@given(games())
def test_every_mark_after_the_first_opening_is_read_back_as_a_click(board_and_moves):
    board, moves = board_and_moves
    moves = [Move(0, "open", 0, 0), *moves]
    assert read(write_evf(board, moves)).right == tally(board, moves).right.total


def test_each_move_is_written_as_its_classic_click_wasted_ones_too():
    moves = [*LOG[:-1], *log((960, "open", 3, 0), (970, "flag", 3, 0), (980, "chord", 3, 0))]
    assert list(read(write_evf(BOARD, moves)).moves) == moves


def test_the_header_says_whether_the_game_was_won_unaided_and_without_flags():
    assert write_evf(BOARD, LOG)[1] == 0xA0
    assert write_evf(BOARD, LOG, aided=True)[1] == 0x80
    assert write_evf(BOARD, LOG[:1])[1] == 0x30


@pytest.mark.slow
def test_a_log_that_evf_cannot_hold_is_refused():
    with pytest.raises(FormatError, match="49 days"):
        write_evf(BOARD, [LOG[0], LOG[1]._replace(t=50 * 24 * HOUR_MS)])
    with pytest.raises(FormatError, match=f"{MAX_MOVES} clicks"):
        write_evf(BOARD, LOG[:1] * (MAX_MOVES + 1))
    with pytest.raises(MoveError):
        write_evf(BOARD, log((0, "open", 4, 0)))


def test_mbf_is_a_size_and_a_list_of_mines():
    assert write_mbf(BOARD) == mbf()


@given(board_rows())
def test_we_read_back_any_board(rows):
    assert read(write_mbf(Board.from_rows(rows)), "board.mbf").board.rows() == rows
