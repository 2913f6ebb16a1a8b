import json
import random
import subprocess
import sys

import pytest
from hypothesis import given

from engine import LEVELS, Board, Game, Move, MoveError, Spec, generate
from engine.formats import FormatError, read, write_evf, write_mbf
from engine.formats.limits import MAX_MOVES
from engine.tally import tally
from tests.engine.formats.samples import MOVES, ROWS, mbf
from tests.engine.games import board_rows, games, random_log

BOARD = Board.from_rows(ROWS)
LOG = [Move(*move) for move in MOVES]
HOUR_MS = 3_600_000

# An error inside ms_toollib aborts the interpreter, so it gets one of its own.
PEER = """
import json, sys, ms_toollib
for path in sys.argv[1:]:
    video = ms_toollib.EvfVideo(path)
    video.parse()
    video.analyse()
    video.current_time = 1e9
    rows = ["".join("*" if cell == -1 else "." for cell in row) for row in video.board]
    opened = [[x, y] for y, row in enumerate(video.game_board) for x, c in enumerate(row) if c < 9]
    print(json.dumps({
        "rows": rows, "won": video.is_completed, "time_ms": video.rtime_ms, "opened": opened,
        "clicks": [video.left, video.right, video.double], "bbbv": video.bbbv, "mode": video.mode,
        "player": video.player_identifier, "start": video.start_time, "end": video.end_time,
    }))
"""


def read_by_the_peer(files, folder):
    paths = [folder / f"{number}.evf" for number in range(len(files))]
    for path, data in zip(paths, files, strict=True):
        path.write_bytes(data)
    output = subprocess.check_output([sys.executable, "-c", PEER, *paths], text=True)
    return [json.loads(line) for line in output.splitlines()]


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


@given(games())
def test_we_read_back_the_same_game_but_for_its_question_marks(board_and_moves):
    board, moves = board_and_moves
    replay, numbers = read(write_evf(board, moves)), tally(board, moves)
    assert (replay.board, replay.status, replay.time_ms) == (board, numbers.status, numbers.time_ms)
    assert Game(board, replay.moves).view() == [
        row.replace("?", ".") for row in Game(board, moves).view()
    ]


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
