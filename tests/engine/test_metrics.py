import json
import subprocess
import sys

import pytest
from hypothesis import given

from engine import Board, Game, measure
from tests.engine.games import board_rows, games
from tests.engine.naive import NaiveGame
from tests.project import ROOT


@pytest.fixture
def boards(shared_data):
    return [*map(json.loads, (shared_data / "boards.jsonl").read_text().splitlines())]


def test_3bv_openings_and_islands_equal_the_outside_answers(boards):
    measured = [measure(Board.from_rows(board["rows"])) for board in boards]
    assert len(boards) == 200
    assert [(metrics.bbbv, metrics.openings, metrics.islands) for metrics in measured] == [
        (board["bbbv"], board["openings"], board["islands"]) for board in boards
    ]


def test_zini_equals_arbiters(boards):
    boards = [board for board in boards if "zini" in board]
    assert len(boards) == 100
    assert [measure(Board.from_rows(board["rows"])).zini for board in boards] == [
        board["zini"] for board in boards
    ]


@given(games())
def test_metrics_and_solved_3bv_follow_their_definitions(board_and_moves):
    board, moves = board_and_moves
    model, metrics, game = NaiveGame(board.rows()), measure(board), Game(board, moves)
    zeros, lone = model.bbbv_targets()
    openings, opened = model.groups(zeros), set(board.grid.cells(game.opened))

    assert (metrics.openings, metrics.islands) == (len(openings), len(model.groups(lone)))
    assert metrics.bbbv == len(openings) + len(lone)
    assert metrics.solved(game.opened) == sum(o <= opened for o in openings) + len(lone & opened)


def naive_zini(rows):
    """Greedy ZiNi with every premium worked out afresh at every step."""
    game = NaiveGame(rows)
    zeros, lone = game.bbbv_targets()
    units = game.groups(zeros) + [{cell} for cell in lone]

    def chord_moves(cell):
        flags = [("flag", mine) for mine in game.neighbours(cell) & game.mines - game.flags()]
        return [("open", cell)] * (cell not in game.opened) + flags + [("chord", cell)]

    def premium(cell):
        covered = (game.neighbours(cell) | {cell}) - game.opened
        return sum(1 for unit in units if unit & covered) - len(chord_moves(cell))

    clicks = 0
    while game.status == "playing":
        best = max(sorted(game.cells - game.mines), key=premium)
        first = min((zeros | lone) - game.opened)
        for move in chord_moves(best) if premium(best) >= 0 else [("open", first)]:
            game.apply(*move)
            clicks += 1
    return clicks


@given(board_rows())
def test_zini_follows_its_definition_and_never_exceeds_3bv(rows):
    metrics = measure(Board.from_rows(rows))
    assert metrics.zini == naive_zini(rows) <= metrics.bbbv


@pytest.mark.parametrize(("rows", "clicks"), [(["*"], 0), (["."], 1), (["...", ".*.", "..."], 5)])
def test_zini_of_tiny_boards(rows, clicks):
    assert measure(Board.from_rows(rows)).zini == clicks


def test_playing_and_counting_a_game_loads_neither_zini_nor_the_formats():
    script = (
        "import sys, engine, engine.tally;"
        "engine.tally.tally(engine.Board.from_rows(['.*']), []);"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "engine.metrics" in loaded
    assert not {"engine.zini", "engine.formats"} & set(loaded)
