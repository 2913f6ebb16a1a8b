"""Lessons, today's training and the timed run, as a learner goes through them."""

from collections import Counter

import pytest

from engine import Board
from engine.solver.dealing.peeking_solver import PeekingSolver
from engine.training.simplest import simplest_steps
from engine.training.topics import TOPICS
from engine.training.turning import facing_of
from tests.ui.fakes import Device, in_skipping_loop, settle
from tests.ui.learn.train.support import (
    DAY_MS,
    answer,
    begun,
    choose,
    drilled,
    lose_on_a_1_2_1,
    play_link,
    trainer_of,
    whole_round,
)
from ui.kit.dates import date_now
from ui.learn.coach.heat_map import heat_map_of
from ui.learn.train import wording
from ui.learn.train.plans import ROUND, best_score
from ui.learn.train.progress import Progress
from ui.learn.train.schedule import reviews


def read_every_page(workout):
    workout.tell_more()
    while not workout.is_on_first_page:
        workout.tell_more()


@pytest.mark.parametrize("topic", TOPICS)
@in_skipping_loop
async def test_a_lesson_goes_from_its_example_to_a_real_game_and_repeats_a_miss(topic):
    tab = await Device().tab()
    workout = await begun(trainer_of(tab).lesson(topic))
    assert (workout.phase, workout.exercise.topic) == ("example", topic)
    read_every_page(workout)
    workout.go_on()
    await settle()
    for right in (True, True, False, True, True, True, True):
        await answer(tab, workout, right, go_on=False)
        read_every_page(workout)
        workout.go_on()
        await settle()
    assert workout.phase == "over"
    attempts = await tab.history.attempts()
    assert [each.setting for each in attempts] == ["bare"] * 2 + ["reduced"] * 3 + ["game"] * 2
    assert {each.topic for each in attempts} == {topic}
    assert Progress(attempts, []).has_learnt(topic)


@in_skipping_loop
async def test_a_lesson_and_a_round_go_on_after_a_reload_where_they_were_left():
    tab = await Device().tab()
    lesson = await begun(trainer_of(tab).lesson("1-2"))
    lesson.go_on()
    daily = await begun(trainer_of(tab).daily())
    for workout in (lesson, lesson, daily, daily, daily):
        await answer(tab, workout)
    tab = await tab.reload()
    lesson = await begun(trainer_of(tab).lesson("1-2"))
    assert (lesson.plan.progress([]), lesson.coming.setting) == ((2, 6), "reduced")
    assert len(await whole_round(tab)) == ROUND - 3
    assert len(await whole_round(tab)) == ROUND


@in_skipping_loop
async def test_a_round_that_runs_past_midnight_leaves_the_new_day_s_round_whole():
    tab = await Device().tab()
    tab.platform.wait(DAY_MS - tab.platform.wall() % DAY_MS - 30_000)
    assert len({each.day for each in await whole_round(tab)}) == 2
    assert len(await whole_round(tab)) == ROUND


@in_skipping_loop
async def test_the_pattern_shown_after_a_right_answer_is_the_one_that_the_player_used():
    tab = await Device().tab()
    workout = await begun(trainer_of(tab).practice("all mines"))
    while workout.phase == "asking":
        exercise = workout.exercise
        cell = exercise.game.grid.cells(
            simplest_steps(exercise.game, PeekingSolver(exercise.game.grid))[-1].mines
        )[-1]
        workout.act("mark", cell)
        await settle()
        assert workout.page.advice.marks[cell] == "mine"
        workout.go_on()
        await settle()


@in_skipping_loop
async def test_a_missed_1_2_1_is_found_and_met_again_tomorrow_turned_and_on_another_board():
    tab = await Device().tab()
    await lose_on_a_1_2_1(tab)
    [record] = await tab.history.records()
    assert (await tab.judgements.judge(record, tab.play.log)).name == "1-2-1"
    workout = await begun(trainer_of(tab).moment(tab.play.log, 1))
    missed = await answer(tab, workout, right=False)
    assert (await answer(tab, workout)).id == missed.id and workout.phase == "over"

    tab.platform.wait(DAY_MS)
    again = (await begun(trainer_of(tab).daily())).exercise
    assert again.name == "1-2-1" and again.game.board != missed.game.board
    assert facing_of(again) == (facing_of(missed) + 1) % 4


@in_skipping_loop
async def test_a_mistake_that_was_never_looked_at_comes_up_in_training_until_it_is_solved():
    tab = await Device().tab()
    await lose_on_a_1_2_1(tab)
    rounds = []
    for wrong_in in (["1-2-1"], [], []):
        rounds.append(await whole_round(tab, wrong_in))
        tab.platform.wait(DAY_MS)
    assert [sum(each.setting == "own" for each in done) for done in rounds] == [1, 1, 0]


async def long_after_the_course():
    """Every topic is well known, and overdue."""
    tab = await Device().tab()
    for days in (3, 10, 30, 200):
        for topic in TOPICS:
            drilled(tab, topic, 6, mode="lesson")
        tab.platform.wait(days * DAY_MS)
    return tab


@pytest.mark.parametrize("finds_it", [True, False])
@in_skipping_loop
async def test_what_was_last_missed_in_a_game_comes_first_the_next_day(finds_it):
    tab = await long_after_the_course()
    await play_link(tab, (1, 0), board=Board.from_rows([".*..*"]), start=(0, 0))
    tab.platform.wait(1000)
    # A guess that was survived is a lesser fault than the older mistake.
    await play_link(tab, (0, 0), (6, 0))
    if finds_it:
        await answer(tab, await begun(trainer_of(tab).moment(tab.play.log, 2)))
    tab = await tab.reload()
    tab.platform.wait(DAY_MS)
    first = (await whole_round(tab))[0]
    assert first.topic == "1-2-1" and (first.setting == "own") != finds_it


@in_skipping_loop
async def test_a_well_known_topic_that_is_missed_is_due_the_next_day_ahead_of_the_overdue():
    tab = await long_after_the_course()
    drilled(tab, "chain", 1, right=False)
    tab.platform.wait(DAY_MS)
    assert reviews(await tab.history.attempts())["chain"].due == date_now(tab.platform)
    assert (await begun(trainer_of(tab).daily())).exercise.topic == "chain"


@pytest.mark.parametrize(("mode", "is_due"), [("moment", True), ("daily", False)])
@in_skipping_loop
async def test_an_old_moment_that_is_answered_rightly_is_no_fresh_miss(mode, is_due):
    tab = await long_after_the_course()
    drilled(tab, "chain", 1, right=True)
    *earlier, last = await tab.history.attempts()
    review = reviews([*earlier, last._replace(mode=mode, setting="own")])["chain"]
    assert review.was_missed == ((review.due - date_now(tab.platform)).days == 1) == is_due


@in_skipping_loop
async def test_a_guess_is_made_with_the_usual_gestures_and_its_risk_reads_as_its_cell_does():
    tab = await Device().tab()
    workout = await begun(trainer_of(tab).practice("guessing"))
    assert wording.footnote(workout, True, "touch").key == "drill.gestures"
    _, cell = choose(workout.exercise, right=True)
    for face in ("flag", "covered"):
        workout.act("tap", cell)
        await settle()
        assert workout.game.face(*cell) == face and not workout.done
    await answer(tab, workout, go_on=False)
    figure = heat_map_of(workout.game.position).of_every_cell()[cell]
    assert workout.page.advice.sentences[0].values["risk"] == f"{figure}%"


@in_skipping_loop
async def test_what_is_known_comes_back_ever_later_and_what_is_missed_comes_back_tomorrow():
    tab = await Device().tab()
    days = Counter()
    for _ in range(20):
        done = await whole_round(tab, wrong_in=["1-1"])
        days.update({each.topic for each in done})
        tab.platform.wait(DAY_MS)
    due = {topic: each.due for topic, each in reviews(await tab.history.attempts()).items()}
    today = date_now(tab.platform)
    assert due.keys() == set(TOPICS)
    assert due["1-1"] == today and (due["all mines"] - today).days > 5
    assert days["1-1"] == 20 > 2 * days["1-2-1"]


@in_skipping_loop
async def test_a_hint_is_noted_and_asking_for_the_answer_is_a_miss():
    tab = await Device().tab()
    workout = await begun(trainer_of(tab).practice("1-2"))
    assert not workout.page.advice.marks and workout.page.advice.name is None
    workout.tell_more()
    assert workout.page.advice.name == "1-2"
    assert not {"safe", "mine"} & {*workout.page.advice.marks.values()}
    await answer(tab, workout)
    workout.tell_more()
    workout.tell_more()
    assert "mine" in workout.page.advice.marks.values() and wording.verdict(workout) is None
    assert [(each.right, each.helped) for each in workout.done] == [(True, True), (False, True)]


@in_skipping_loop
async def test_only_a_claim_about_a_covered_cell_is_an_answer_and_it_counts_once():
    tab = await Device().tab()
    workout = await begun(trainer_of(tab).practice("1-2-1"))
    game = workout.exercise.game
    for cell in game.grid.cells(game.opened | game.flags):
        for intent in ("open", "mark", "tap", "chord"):
            workout.act(intent, cell)
    await settle()
    assert workout.phase == "asking" and not workout.done
    for _ in range(2):
        workout.act(*choose(workout.exercise, right=True))
    await settle()
    assert len(await tab.history.attempts()) == 1


@in_skipping_loop
async def test_a_chord_is_an_answer_where_it_opens_something():
    tab = await Device().tab()
    workout = await begun(trainer_of(tab).practice("all safe"))
    workout.act("tap", workout.exercise.pattern.clues[0])
    await settle()
    assert workout.done[0].right


@in_skipping_loop
async def test_a_timed_run_ends_with_the_third_miss_and_keeps_the_best_score():
    tab = await Device().tab()
    for answers, said in (("yynyynn", "new"), ("ynnn", "best")):
        workout = await begun(trainer_of(tab).timed_run())
        for right in answers:
            await answer(tab, workout, right == "y", go_on=right == "n")
        assert workout.phase == "over" and wording.summary(workout)[1].key.endswith(said)
    attempts = await tab.history.attempts()
    assert best_score(attempts) == 4 and reviews(attempts) == {}


@in_skipping_loop
async def test_a_timed_run_counts_only_the_time_that_a_question_is_in_view():
    tab = await Device().tab()
    workout = await begun(trainer_of(tab).timed_run())
    await answer(tab, workout, right=False, seconds=100, go_on=False)
    tab.platform.wait(500_000)
    workout.go_on()
    await settle()
    workout.set_in_view(False)
    tab.platform.wait(500_000)
    workout.set_in_view(True)
    assert workout.time_left == 80_000 and workout.more is None
    tab.platform.wait(80_000)
    workout.act(*choose(workout.exercise, right=True))
    await settle()
    assert workout.phase == "over" and len(workout.done) == 1


@in_skipping_loop
async def test_the_next_exercise_is_ready_before_it_is_asked_for():
    tab = await Device().tab()
    workout = await begun(trainer_of(tab).daily())
    await answer(tab, workout, go_on=False)
    draws, shown = [], []
    random_bytes = tab.platform.random_bytes
    tab.platform.random_bytes = lambda count: draws.append(count) or random_bytes(count)
    workout.changed.connect(lambda: shown.append(len(draws)))
    workout.go_on()
    await settle()
    assert shown == [0] and draws


@in_skipping_loop
async def test_training_stores_nothing_but_its_attempts():
    tab = await Device().tab()
    before = tab.device.facts
    await whole_round(tab)
    assert tab.device.facts == before | tab.device.stored("drilled/")
    assert (await tab.summary()).played == 0
