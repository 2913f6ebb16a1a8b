"""What Train offers, and what its path says of each topic."""

from engine.training.topics import TOPICS
from tests.ui.fakes import Device, in_skipping_loop
from tests.ui.learn.advice.test_advice import TRANSLATORS, percent
from tests.ui.learn.train.support import (
    DAY_MS,
    answer,
    begun,
    drilled,
    lose_on_a_1_2_1,
    play_link,
    progress_of,
    trainer_of,
)
from ui.learn.train.offers import offers
from ui.learn.train.plans import ROUND
from ui.learn.train.progress import Showing


async def offered(tab, due=0, done_today=0):
    """By way, the main one first, in English."""
    found = offers(await progress_of(tab), due, done_today, percent)
    assert all(t.say(each.title) and t.say(each.note) for t in TRANSLATORS for each in found)
    say = TRANSLATORS[0].say
    return {each.way: f"{say(each.title)}. {say(each.note)}" for each in found}


@in_skipping_loop
async def test_the_main_offer_is_what_is_due_or_the_next_lesson_or_else_the_weakest_topic():
    tab = await Device().tab()
    assert [*await offered(tab)] == ["lesson", "daily", "timed"]
    assert [*await offered(tab, due=2)] == ["daily", "timed"]
    drilled(tab, "all mines", 6, mode="lesson")
    drilled(tab, "all safe", 4, mode="lesson")
    assert "Lesson 2: All safe. 4 of 6 done" in (await offered(tab))["lesson"]
    for topic in TOPICS:
        drilled(tab, topic, 6, mode="lesson")
    ways = await offered(tab, done_today=ROUND)
    assert [*ways] == ["practice", "daily", "timed"] and "Done for today" in ways["daily"]


@in_skipping_loop
async def test_the_topic_to_practise_goes_from_the_least_accurate_to_the_most_missed():
    tab = await Device().tab()
    workout = await begun(trainer_of(tab).practice("hole"))
    for number in range(12):
        await answer(tab, workout, right=number % 2 == 0, seconds=number)
    assert (await offered(tab))["practice"] == "Practise “Hole”. You get 50% of its drills right."
    assert (await progress_of(tab)).recent("hole") == (12, 0.5, 5000)
    await play_link(tab, (0, 0), (2, 2))
    ways = await offered(tab)
    assert ways["practice"] == "Practise “1-2-1”. You missed it 2 times in your last game."
    assert "2 mistakes" in ways["own"]


@in_skipping_loop
async def test_the_median_of_two_times_lies_between_them():
    tab = await Device().tab()
    workout = await begun(trainer_of(tab).practice("1-2"))
    for seconds in (1, 9):
        await answer(tab, workout, seconds=seconds)
    assert Showing.of(workout.done).time_ms == 5000


@in_skipping_loop
async def test_a_topic_grows_strong_over_days_and_a_miss_in_a_game_sets_it_back():
    tab, grasps = await Device().tab(), []
    for count in (0, 2, 4, 4):
        drilled(tab, "1-2-1", count)
        grasps.append((await progress_of(tab)).grasp("1-2-1"))
        tab.platform.wait(DAY_MS)
    assert grasps == [None, "learning", "good", "strong"]
    await lose_on_a_1_2_1(tab)
    await answer(tab, await begun(trainer_of(tab).moment(tab.play.log, 1)))
    assert (await progress_of(tab)).grasp("1-2-1") == "learning"
    drilled(tab, "1-2-1", 1)
    assert (await progress_of(tab)).grasp("1-2-1") == "strong"
