"""The mouse's path: in a game, in its save and in the history."""

import json
from random import Random

import pytest

from engine.tally import Miss
from tests.ui.fakes import BEGINNER, in_loop, settle, started
from tests.ui.logs import BOARD, LOG
from ui.game.log import Log
from ui.game.trace import MOST_SAMPLES, Trace


def move_mouse(tab, *cells):
    """Cross the corners of these cells, a tenth of a second apart, as the page would report it."""
    samples = []
    for x, y in cells:
        tab.platform.wait(100)
        samples += [tab.play.clock.elapsed, 32 * x, 32 * y]
    waiting = [",".join(map(str, samples))]
    tab.session.take_stretch = lambda: waiting.pop() if waiting else ""


def places(game):
    return [(x, y) for _, x, y in game.trace.path]


def test_a_path_is_stored_beside_the_moves_and_is_measured_in_cells():
    trace = Trace(((0, 1.0, 1.0), (20, 4.0, 5.0), (45, 4.0, 5.5)), (Miss(30, "left"),))
    text = LOG.to_json(beside=trace.log_fields())
    assert (Trace.from_log(text), Log.from_json(text), trace.length) == (trace, LOG, 5.5)
    assert Trace.from_log(LOG.to_json()).length is None


def test_a_minute_of_movement_takes_a_few_bytes_a_sample():
    chance, x, y, path = Random(1), 15.0, 8.0, []
    for time in range(0, 60_000, 16):
        x, y = (x + chance.gauss(0, 0.1)) % 30, (y + chance.gauss(0, 0.1)) % 16
        path.append((time + chance.randrange(2), x, y))
    assert len(Trace.of_file(BOARD, path, ()).log_fields()["path"]) < 3 * len(path)


def test_a_file_s_path_keeps_to_the_board_and_to_a_bounded_size():
    path = [(0, -1.0, 2.0), *((t, t % 30, 3.0) for t in range(1, 100_000)), (100_000, 30.0, 0.0)]
    kept = Trace.of_file(BOARD, path, ()).path
    assert len(kept) <= MOST_SAMPLES and (kept[0], kept[-1]) == (path[1], path[-2])


@pytest.mark.parametrize(
    "damage", [{"path": "AAAA"}, {"path": 7}, {"missed": [[1]]}, {"missed": [[1, "x"]]}]
)
def test_a_damaged_path_does_not_cost_a_game_its_moves(damage):
    text = json.dumps(json.loads(LOG.to_json()) | damage)
    assert (Trace.from_log(text), Log.from_json(text)) == (Trace(), LOG)


def test_the_trail_begins_where_the_pointer_lay():
    trace = Trace(((100, 0, 0), (200, 1, 0), (900, 2, 0), (1000, 3, 0)))
    assert trace.trail(500, 950) == [(1, 0), (2, 0)]
    assert trace.trail(-400, 0) == [(0, 0)]
    assert Trace().trail(0, 10) == []


@in_loop
async def test_a_path_outlasts_a_reload_and_a_backup():
    device, tab = await started(BEGINNER)
    move_mouse(tab, (0, 0), (3, 4))
    tab.flag()
    move_mouse(tab, (3, 5))
    tab = await tab.reload()
    move_mouse(tab, (5, 5))
    await tab.lose()
    game = await tab.latest_game()
    assert (places(game), game.trace.length) == ([(0, 0), (3, 4), (3, 5), (5, 5)], 8)

    elsewhere = await device.another().tab()
    await elsewhere.restore(await tab.back_up())
    assert await elsewhere.latest_game() == game


@in_loop
async def test_taking_back_a_loss_drops_the_path_that_led_to_it():
    _, tab = await started(BEGINNER)
    move_mouse(tab, (0, 0), (1, 0))
    tab.platform.wait(10)
    tab.flag()
    move_mouse(tab, (8, 8))
    await tab.lose()
    tab.switcher.take_back()
    await settle()
    move_mouse(tab, (2, 0))
    await tab.win()
    assert places(await tab.latest_game()) == [(0, 0), (1, 0), (2, 0)]


@in_loop
async def test_a_game_played_by_touch_has_no_path_though_a_mouse_lay_on_the_board():
    device, tab = await started(BEGINNER)
    move_mouse(tab, (1, 1))
    await tab.win()
    assert ["path" in json.loads(log) for log in device.stored("log/").values()] == [False]
