"""A learner at a tab, and games for them to learn from."""

from engine import Board, Move
from engine.grid import indices
from engine.training.simplest import unknown_cells
from tests.engine.training.test_study import WALL
from tests.ui.fakes import settle
from tests.ui.learn.advice.test_advice import TRANSLATORS, percent
from ui.game import same_board
from ui.game.log import Log
from ui.kit.dates import date_now
from ui.learn.advice.advice_pages import in_speech
from ui.learn.train import wording
from ui.learn.train.progress import Progress
from ui.records.attempt import Attempt

DAY_MS = 86_400_000


def trainer_of(tab):
    if not hasattr(tab, "own_trainer"):
        tab.own_trainer = tab.trainer(percent)
    return tab.own_trainer


async def begun(starting):
    workout = await starting
    workout.changed.connect(lambda: check_wording(workout))
    workout.start()
    await settle()
    return workout


def check_wording(workout):
    """Whatever a screen would draw now can be said in every language."""
    for t in TRANSLATORS:
        said = [wording.title(workout), *wording.status(workout)]
        said += wording.summary(workout) if workout.phase == "over" else []
        assert all(map(t.say, said)) and t(wording.onward(workout))
        assert workout.more is None or t(workout.more)
        assert workout.page is None or in_speech(t, workout.page.advice)


def choose(exercise, right):
    """An intent and a cell."""
    game, odds = exercise.game, exercise.odds
    by_risk = sorted(indices(unknown_cells(game)), key=odds.risk)
    safest, riskiest = game.grid.cell(by_risk[0]), game.grid.cell(by_risk[-1])
    if not right:
        return ("open", riskiest) if odds.risk(by_risk[-1]) else ("mark", safest)
    return ("open", safest) if odds.safe or not exercise.proof else ("mark", riskiest)


async def answer(tab, workout, right=True, seconds=5, go_on=True):
    """Give the exercise that was answered."""
    exercise = workout.exercise
    assert workout.phase == "asking"
    tab.platform.wait(seconds * 1000)
    workout.act(*choose(exercise, right))
    await settle()
    assert workout.done[-1].right == right
    if go_on:
        workout.go_on()
        await settle()
    return exercise


async def whole_round(tab, wrong_in=(), seconds=5):
    """Do today's training, and give its attempts."""
    workout = await begun(trainer_of(tab).daily())
    while workout.phase != "over":
        await answer(tab, workout, workout.exercise.topic not in wrong_in, seconds)
    return workout.done


async def play_link(tab, *cells, board: Board = WALL, start=(3, 4), seconds=1):
    await tab.go_to(same_board.challenge(Log(board, [Move(0, "open", *start)])))
    for cell in cells:
        tab.platform.wait(seconds * 1000)
        tab.act("open", cell)
    await settle()


async def lose_on_a_1_2_1(tab):
    await play_link(tab, (2, 2))


async def mined(tab):
    miner = trainer_of(tab).miner
    miner.refresh()
    await settle()
    return miner


async def progress_of(tab):
    return Progress(await tab.history.attempts(), (await mined(tab)).games)


def drilled(tab, topic, count, mode="practice", right=True):
    """Store some answers, as if they had been given just now."""
    sitting, day = tab.platform.random_bytes(8).hex(), date_now(tab.platform).isoformat()
    for number in range(count):
        where = sitting, number, tab.platform.wall(), day, mode, topic, "reduced", "x", 0
        tab.history.add_attempt(Attempt(*where, right, helped=False, time_ms=4000))
