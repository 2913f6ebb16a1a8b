import json

import pytest

from engine import Game
from engine.formats import read, write_evf, write_mbf
from engine.tally import tally
from server.commands.inspection import inspect_file
from tests.engine.formats.samples import refusal
from tests.shared_data import DATA, needs_shared_data

pytestmark = needs_shared_data

FOLDER = DATA / "replays"
EXPECTED = json.loads((FOLDER / "expected.json").read_text()) if FOLDER.is_dir() else {}
GAMES = [name for name, answers in EXPECTED.items() if answers["won"] is not None]


@pytest.mark.parametrize("name", EXPECTED)
def test_inspecting_gives_the_outside_answers(name):
    answers = {key: value for key, value in EXPECTED[name].items() if key not in ("source", "note")}
    assert inspect_file(FOLDER / name) == answers


@pytest.mark.parametrize("name", GAMES)
def test_the_moves_alone_replay_the_game_and_survive_being_written(name):
    replay = read((FOLDER / name).read_bytes(), "wrong.mbf")
    numbers = tally(replay.board, replay.moves)
    assert replay.format == EXPECTED[name]["format"]
    assert (numbers.status, numbers.time_ms) == (replay.status, replay.time_ms)
    assert numbers.double.total == replay.double

    again = read(write_evf(replay.board, replay.moves))
    assert (again.board, again.status, again.time_ms) == (
        replay.board,
        replay.status,
        replay.time_ms,
    )
    assert Game(again.board, again.moves).opened == Game(replay.board, replay.moves).opened


@pytest.mark.parametrize("name", EXPECTED)
def test_half_a_file_is_called_cut_off(name):
    data = (FOLDER / name).read_bytes()
    assert refusal(data[: len(data) // 2], name).code == "cut_off"


def test_our_board_file_holds_what_arbiters_does():
    data = (FOLDER / "abf-expert-01.abf").read_bytes()
    ours = write_mbf(read(data).board)
    assert (ours[:4], len(ours), read(ours)) == (data[:4], len(data), read(data))


@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("avf-beginner-02.avf", "雷雷雷"),
        ("rmv-expert-01.rmv", "雷雷雷"),
        ("evf-beginner-01.evf", "şşşşx"),
        ("rawvf-intermediate-01.rawvf", ""),
    ],
)
def test_players_names(name, player):
    assert read((FOLDER / name).read_bytes()).player == player
