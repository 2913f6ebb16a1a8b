"""Files at and past the limits get an answer within a cap on memory and time."""

import json

import pytest

from engine import Board, Move
from engine.formats import read, read_all, read_position, write_evf
from engine.formats.limits import MAX_POSITION_LINES, MAX_SET_CELLS, MAX_SET_GAMES
from tests.capped import run_capped
from tests.engine.formats.samples import evf4, evfs, rawvf, refusal

COMMAND = """
import sys
from server.commands.cli import main
sys.stderr = sys.stdout
print(main(sys.argv[1:]))
"""
DENSE = write_evf(Board.from_rows(["*" * 255] * 254 + ["." * 255]), [])
DAY_MS = 24 * 60 * 60 * 1000


@pytest.fixture
def run(tmp_path):
    """A command's exit status and the lines that it printed."""

    def run(command, name, data, **caps):
        (tmp_path / name).write_bytes(data)
        *lines, status = run_capped(COMMAND, command, tmp_path / name, **caps).splitlines()
        return int(status), lines

    return run


@pytest.mark.parametrize(
    ("game", "count", "complaint"),
    [(b"\4", 600_000, "10000 games"), (DENSE, 200, "2000000 cells"), (DENSE, 1000, "cells")],
    ids=["tiny games", "dense boards", "8 MB of boards"],
)
def test_a_set_past_the_limits_is_refused_in_one_line(run, game, count, complaint):
    status, [line] = run("inspect", "day.evfs", evfs(*[game] * count))
    assert status == 1 and complaint in line and line.count("day.evfs") == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "count"),
    [(evf4(), MAX_SET_GAMES), (DENSE, MAX_SET_CELLS // 255**2)],
    ids=["games", "cells"],
)
def test_a_set_at_the_limits_is_read_and_one_more_game_refuses_it_whole(run, game, count):
    status, [line] = run("inspect", "day.evfs", evfs(*[game] * count))
    assert (status, line.count('"bbbv"')) == (0, count)
    [error] = read_all(evfs(*[game] * (count + 1)))
    assert error.code in ("too_many_games", "too_many_cells")


def test_a_set_that_is_cut_off_is_held_to_the_limits_too():
    assert refusal(evfs(*[DENSE] * 40)[:-9]).code == "too_many_cells"


def test_a_game_that_can_be_written_can_be_read_and_a_longer_one_cannot():
    moves = [Move(0, "open", 0, 0), Move(49 * DAY_MS, "open", 2, 0)]
    assert read(write_evf(Board.from_rows([".*."]), moves)).time_ms == 49 * DAY_MS
    longest_pause = b"\xff\xff\xff"
    for data in (
        evf4(extra=longest_pause * 65_000),
        rawvf().replace(b"1.230", b"999999999.230"),
        rawvf().replace(b"0.000 lr", b"-999999999.000 lr"),
    ):
        error = refusal(data)
        assert (error.code, error.values) == ("too_long", {"limit": 49})


@pytest.mark.parametrize(
    ("text", "times", "complaint"),
    [
        (".\n", 4_000_000, "1000000 characters"),
        (".\n", 499_000, "2000 lines"),
        ("\ufdfa", 2_600_000, "1000000 characters"),
        ("\ufdfa", 999_000, "1000000 characters"),
        ("\u0301\u0316", 499_000, "at most 255"),
        ("1", 200_000, "at most 255"),
        (".. ", 333_000, "at most 255"),
        ("1x1 with 1 mines\n" * 1999 + ". " * 480_000, 1, "at most 255"),
        (("H1" * 250 + "\n") * 1900 + ".-_O·•–—□░⬜\n---", 1, "at most 255"),
        (("1" * 254 + "\n" + "." * 254 + "\n" + "1" * 254 + "\n") * 85 + "7225 mines", 1, "10000"),
    ],
    ids=[
        *("many lines", "short lines", "long", "long once normalised", "accents"),
        *("one word", "rows on one line", "sizes", "every blank", "unsettled numbers"),
    ],
)
def test_a_position_past_the_limits_is_refused_in_one_line(run, text, times, complaint):
    status, [line] = run("solve", "position.txt", (text * times).encode(), cpu_seconds=12)
    assert status == 1 and complaint in line


def test_the_largest_position_is_within_the_limits_however_it_is_laid_out():
    view = ["1" + "." * 254] + ["." * 255] * 254
    rule = "+" + "---+" * 255
    table = "".join(f"{rule}\r\n| {' | '.join(row)} |\r\n" for row in view)
    for data in (table, table.encode("utf-32"), json.dumps([list(row) for row in view])):
        assert read_position(data, 9) == (view, 9)
    notes = "# a note\n" * (MAX_POSITION_LINES - 255)
    assert read_position(notes + "\n\n".join(view), 9) == (view, 9)


@pytest.mark.slow
def test_the_largest_position_is_solved_where_single_numbers_settle_it(run):
    rows = ["111" * 85, "1.1" * 85, "111" * 85] * 85
    rows[-1] = rows[-1][:-1] + "."
    status, lines = run("solve", "position.txt", "\n".join(["7225 mines", *rows]).encode())
    assert status == 0 and "Best move: open (254, 254), which is safe." in lines
