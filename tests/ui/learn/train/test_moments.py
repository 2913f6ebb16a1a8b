"""Find it yourself: what it asks for, and when it counts as helped."""

from engine import Board, Move
from engine.slices import finish
from tests.ui.fakes import Device, in_skipping_loop, settle
from tests.ui.learn.coach.support import ENGLISH, Reader
from tests.ui.learn.train.support import (
    DAY_MS,
    answer,
    begun,
    lose_on_a_1_2_1,
    play_link,
    trainer_of,
)
from ui.learn.advice.advice_pages import in_speech
from ui.learn.coach.loss import Loss
from ui.learn.train import wording


async def find_it(tab, log):
    return await begun(trainer_of(tab).moment(log, len(log.moves) - 1))


async def act(workout, intent, cell):
    workout.act(intent, cell)
    await settle()


@in_skipping_loop
async def test_after_a_needless_guess_a_flag_on_a_mine_is_a_note_and_the_safe_cell_is_the_answer():
    tab = await Device().tab()
    await play_link(tab, (6, 0))
    workout = await find_it(tab, tab.play.log)
    question = in_speech(ENGLISH, workout.page.advice)
    assert question == "Open a cell that must be safe. Look inside the frame."
    for face in ("flag", "covered", "flag"):
        await act(workout, "tap", (2, 2))
        assert workout.game.face(2, 2) == face and not workout.done
    assert wording.footnote(workout, True, "touch").key == "drill.gestures.noted"
    await act(workout, "open", (3, 2))
    assert (workout.done[0].right, workout.done[0].helped) == (True, False)


@in_skipping_loop
async def test_a_flag_that_cannot_be_proved_is_still_wrong_where_a_safe_cell_is_asked_for():
    tab = await Device().tab()
    await play_link(tab, (6, 0))
    workout = await find_it(tab, tab.play.log)
    await act(workout, "mark", (6, 0))
    assert not workout.done[0].right


@in_skipping_loop
async def test_the_question_speaks_of_flags_only_where_it_gives_some():
    tab = await Device().tab()
    await play_link(tab, (5, 0), board=Board.from_rows([".*...*"]), start=(0, 0))
    for flagged in (False, True):
        log = tab.play.log
        log = log._replace(moves=[log.moves[0], *[Move(0, "flag", 1, 0)] * flagged, log.moves[1]])
        log.moves.insert(1, Move(0, "open", 2, 0))
        workout = await find_it(tab, log)
        assert ("flags" in in_speech(ENGLISH, workout.page.advice)) == bool(workout.game.flags)
    assert workout.game.flags


@in_skipping_loop
async def test_after_show_me_it_is_helped_even_after_a_reload_but_not_the_next_day():
    tab = await Device().tab()
    await lose_on_a_1_2_1(tab)
    coach, log = Reader.at_tab(tab).coach, tab.play.log
    coach.helped.connect(tab.shown_answers().add)
    coach.explain(finish(Loss.judged(log)))
    tab = await tab.reload()
    for helped in (True, False):
        workout = await find_it(tab, log)
        await answer(tab, workout, go_on=False)
        assert workout.done[0].helped == helped == bool(wording.footnote(workout, True, "touch"))
        tab.platform.wait(DAY_MS)


@in_skipping_loop
async def test_a_hint_or_a_telling_verdict_in_one_sitting_is_help_in_the_next():
    for tell in (lambda first: first.tell_more(), lambda first: first.act("open", (2, 2))):
        tab = await Device().tab()
        await lose_on_a_1_2_1(tab)
        tell(await find_it(tab, tab.play.log))
        await settle()
        second = await find_it(tab, tab.play.log)
        await answer(tab, second)
        assert second.done[0].helped
