"""The buttons and keys of a drill, and what its board shows."""

from engine import Move
from engine.training.topics import GUESSING, TOPICS
from tests.engine.training.test_study import START, WALL
from tests.ui.fakes import Device, in_loop, settle
from tests.ui.learn.advice.test_advice import TRANSLATORS
from tests.ui.learn.train.support import answer, choose, trainer_of
from ui.game.log import Log
from ui.learn.train.drill import Drill


async def drill_of(start):
    """A tab, a drill that has begun, and the list of what it asks of its screen."""
    tab, asked = await Device().tab(), []
    trainer = trainer_of(tab)
    drill = Drill(await start(trainer), trainer, lambda: asked.append("close"), asked.append)
    drill.start()
    await settle()
    return tab, drill, asked


def labels(drill):
    """Of the buttons that can be pressed."""
    return [TRANSLATORS[0](each.label) for each in drill.buttons() if each and each.enabled]


@in_loop
async def test_a_question_cannot_be_skipped_and_only_the_key_that_opens_goes_on_from_its_answer():
    tab, drill, _ = await drill_of(lambda trainer: trainer.practice("1-2-1"))
    assert labels(drill) == ["Hint"] and not drill.workout.is_from_own_game
    exercise = await answer(tab, drill.workout, go_on=False)
    assert labels(drill) == ["Why?", "Next"]
    for intent, device in (("open", "mouse"), ("mark", "keyboard"), ("open", "keyboard")):
        assert drill.workout.exercise is exercise and not drill.may_repeat_input
        drill.act(intent, (0, 0), device)
        await settle()
    assert drill.workout.phase == "asking" and drill.may_repeat_input

    drill.act(*choose(drill.workout.exercise, True), "keyboard")
    await settle()
    drill.buttons()[1].run()
    await settle()
    assert len(drill.workout.done) == 2 and not drill.may_repeat_input


@in_loop
async def test_a_timed_run_holds_the_search_of_old_games_and_ends_with_an_offer_of_another():
    tab, drill, asked = await drill_of(lambda trainer: trainer.timed_run())
    trainer = trainer_of(tab)
    assert trainer.miner.held and not labels(drill) and not drill.may_repeat_input
    while drill.workout.phase != "over":
        await answer(tab, drill.workout, right=False)
        assert drill.may_repeat_input
    for button in drill.buttons():
        button.run()
    assert asked == ["close", trainer.timed_run]
    drill.stop()
    assert not trainer.miner.held


@in_loop
async def test_the_last_lesson_ends_with_only_a_way_out():
    tab, drill, _ = await drill_of(lambda trainer: trainer.lesson(TOPICS[-1]))
    drill.buttons()[1].run()
    await settle()
    while drill.workout.phase != "over":
        await answer(tab, drill.workout)
    assert labels(drill) == ["Close"] and drill.buttons()[0] is None


@in_loop
async def test_one_moment_keeps_its_question_in_view_and_closes_once_it_is_solved():
    log = Log(WALL, [START, Move(900, "open", 2, 2)])
    tab, drill, asked = await drill_of(lambda trainer: trainer.moment(log, 1))
    cells = drill.cells_in_question()
    assert drill.workout.is_from_own_game and (2, 2) in cells and all(y >= 2 for _, y in cells)
    await answer(tab, drill.workout, right=False, go_on=False)
    drill.buttons()[1].run()
    await settle()
    await answer(tab, drill.workout, go_on=False)
    assert not asked and drill.heat_map() is None
    drill.buttons()[1].run()
    assert asked == ["close"]


@in_loop
async def test_the_odds_of_a_guess_are_kept_for_its_answer_and_stand_on_every_covered_cell():
    tab, drill, _ = await drill_of(lambda trainer: trainer.practice(GUESSING))
    assert drill.heat_map() is None
    position = (await answer(tab, drill.workout, go_on=False)).game.position
    assert drill.heat_map().beside_numbers.keys() == {*position.grid.cells(position.covered)}
