import random
from datetime import datetime
from functools import partial

import pytest

from engine import Spec, generate
from engine.formats import read
from engine.formats.readers.mvf_shuffle import unshuffled
from tests.engine.formats.peer import ask_the_peer
from tests.engine.formats.samples import GAME, MOVES, mvf, old_mvf, shuffle

OPENING = GAME[:2]
EVERY_LAYOUT = pytest.mark.parametrize(
    "build",
    [partial(mvf, 5), partial(mvf, 7), partial(old_mvf, 96), partial(old_mvf, 75)],
    ids=["0.97", "2007", "0.96", "0.75"],
)


def test_the_shuffle_of_a_real_state_is_undone():
    [bits] = unshuffled(bytes.fromhex("02a800c780"), 5, key=40694)
    assert bits & (1 << 38) - 1 == 213 << 12 | 164 << 3 | 4


@pytest.mark.slow
def test_keys_of_every_size_give_the_stated_order():
    for key in range(0, 1 << 16, 7):
        [bits] = unshuffled((1 << shuffle(key, 6)[key % 48]).to_bytes(6, "little"), 6, key)
        assert bits == 1 << key % 48


@EVERY_LAYOUT
def test_a_game_lost_after_many_minutes_and_clicks_outside(build):
    outside = [(10, "lc", -1, 0), (20, "lr", -1, 0), (30, "rc", 0, 3), (40, "rr", 0, 3)]
    replay = read(build([*OPENING, *outside, (900_000, "lc", 1, 1), (900_990, "lr", 0, 0)]))
    assert (replay.status, replay.time_ms) == ("lost", 900_990)
    assert replay.misses == ((20, "left"), (40, "right"))


@EVERY_LAYOUT
def test_an_unfinished_game(build):
    replay = read(build([*OPENING, (500, "mv", 1, 1)]))
    assert (replay.status, replay.time_ms) == ("playing", 500)


@EVERY_LAYOUT
def test_a_press_comes_before_a_release_in_the_same_state(build):
    replay = read(build([*OPENING, (10, "lc", 1, 0), (20, "lr+rc", 1, 0), (30, "rr", 1, 0)]))
    assert replay.moves[1:] == ((20, "chord", 1, 0),)


def test_an_old_file_may_lack_its_last_release():
    replay = read(old_mvf(96, GAME[:-1]))
    assert (replay.status, replay.time_ms) == ("won", 1200)


@pytest.mark.parametrize("time", [b"\0\0\0", b"\0\x09\0"])
def test_old_states_end_where_the_time_is_out_of_order(time):
    on_a_mine = time + bytes.fromhex("01 0003 0003")
    assert read(old_mvf(96, GAME[:4], opaque=on_a_mine)).moves == MOVES[:2]


def test_the_oldest_files_have_a_game_but_no_name_or_date():
    replay = read(old_mvf(75))
    assert (replay.format, replay.moves, replay.player, replay.started) == ("mvf", MOVES, "", None)


def test_a_day_of_0_keeps_the_month():
    assert read(mvf(7, day=0)).started == datetime(2008, 1, 1, 13, 40, 32)
    assert read(mvf(7, day=32)).started is None


def random_game(rng):
    spec = rng.choice([Spec(8, 8, 10), Spec(30, 24, 200), Spec(9, 20, 12), Spec(8, 8, 3)])
    rows = generate(spec, rng.randbytes(32), 0, 0).rows()
    events = [(0, "lc", 0, 0), (0, "lr", 0, 0)]
    for t in range(10, 6000, 50):
        x, y = rng.randrange(spec.width), rng.randrange(spec.height)
        gestures = ["lc lr", "lc rc lr rr", "rc lc rr lr", "mc mr", "lc+rc lr+rr"]
        names = "rc rr" if rows[y][x] == "*" and rng.random() < 0.9 else rng.choice(gestures)
        events += [(t + 10 * step, name, x, y) for step, name in enumerate(names.split())]
    return partial(mvf, 5, rows=rows, key=rng.randrange(1 << 16)), events


def test_ms_toollib_agrees_on_lost_and_custom_games_with_any_key(tmp_path):
    rng, paths = random.Random(3), [tmp_path / f"{number}.mvf" for number in range(60)]
    for path in paths:
        build, events = random_game(rng)
        # Clone stops recording when the game ends.
        time_ms = read(build(events)).time_ms
        path.write_bytes(build([event for event in events if event[0] <= time_ms]))
    replays = [read(path.read_bytes()) for path in paths]
    for replay, seen in zip(replays, ask_the_peer(paths), strict=True):
        assert (seen["rows"], seen["won"]) == (replay.board.rows(), replay.status == "won")
        assert seen["clicks"] == [replay.left, replay.right, replay.double]
    assert {replay.status for replay in replays} == {"won", "lost", "playing"}
