"""How much training waits, as the play screen and Train both ask it."""

import subprocess
import sys

from tests.ui.fakes import Device, in_skipping_loop, settle
from tests.ui.learn.train.support import (
    DAY_MS,
    answer,
    begun,
    lose_on_a_1_2_1,
    trainer_of,
    whole_round,
)
from ui.kit.dates import date_now
from ui.learn.train.due import due_today


async def due(tab):
    return await due_today(tab.history, date_now(tab.platform))


async def lose_and_be_judged(tab):
    await lose_on_a_1_2_1(tab)
    await tab.judgements.judge((await tab.history.records())[-1], tab.play.log)
    await settle()


def test_asking_does_not_load_the_solver():
    script = "import sys, ui.learn.train.due; sys.exit('engine.solver' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@in_skipping_loop
async def test_a_mistake_is_due_without_its_log_being_read_until_the_round_is_done():
    tab = await Device().tab()
    assert await due(tab) == 0
    await lose_and_be_judged(tab)
    log, tab.history.log = tab.history.log, None
    assert await due(tab) == 1
    tab.history.log = log
    await whole_round(tab, wrong_in=["all safe"])
    assert await due(tab) == 0
    tab.platform.wait(DAY_MS)
    assert await due(tab) == 2


@in_skipping_loop
async def test_a_deleted_game_leaves_nothing_due():
    tab = await Device().tab()
    await lose_and_be_judged(tab)
    await tab.history.delete(*await tab.history.records())
    assert await due(tab) == 0


@in_skipping_loop
async def test_a_mistake_that_was_put_right_at_once_is_due_tomorrow():
    tab = await Device().tab()
    await lose_and_be_judged(tab)
    await answer(tab, await begun(trainer_of(tab).moment(tab.play.log, 1)))
    assert await due(tab) == 0
    tab.platform.wait(DAY_MS)
    assert await due(tab) == 1


@in_skipping_loop
async def test_a_round_that_was_begun_stays_due():
    tab = await Device().tab()
    await answer(tab, await begun(trainer_of(tab).daily()))
    assert await due(tab) == 1
