"""What a sitting says about itself: its title, how far it has got, and how it went."""

from engine.training.topics import TOPICS
from ui.controls.intents import InputDevice
from ui.game.feedback.wording import clock_text
from ui.kit.translation import Message
from ui.learn.advice.patterns import name_in_words
from ui.learn.guide import gestures
from ui.learn.train.modes import DAILY, LESSON, MOMENT, OWN_GAME
from ui.learn.train.plans import TIMED_MISSES, TimedRun
from ui.learn.train.workout import Workout


def title(workout: Workout | None) -> Message:
    if workout is None:
        return Message("train.title")
    plan = workout.plan
    return name_in_words(plan.topic) if plan.topic else Message(f"train.{plan.mode}")


def status(workout: Workout) -> list[Message]:
    done, order = workout.done, workout.order
    if workout.is_timed:
        score = sum(each.right for each in done)
        # Rounded up, so that it reads 0:00 only when the time is up.
        figures = {"time": clock_text(workout.time_left + 999), "score": score}
        misses = {"misses": len(done) - score, "allowed": TIMED_MISSES}
        return [Message("drill.timed_status", figures | misses)]
    if workout.phase == "example":
        return [Message("drill.example")]
    said = []
    if progress := workout.plan.progress(done[:-1] if workout.phase == "answered" else done):
        behind, total = progress
        said.append(Message("drill.count", {"number": min(behind + 1, total), "total": total}))
    is_told = order and (workout.plan.mode == LESSON or order.setting == OWN_GAME)
    if order and is_told and workout.phase != "over":
        said.append(Message(f"drill.setting.{order.setting}"))
    return said


def _how_to_answer(workout: Workout, flag_mode: bool, device: InputDevice) -> Message | None:
    """The wrong gesture is a wrong answer, so every question says which is which."""
    if workout.phase != "asking":
        return None
    key = "drill.gestures.noted" if workout.notes else "drill.gestures"
    return Message(key, gestures(flag_mode, device))


def footnote(workout: Workout, flag_mode: bool, device: InputDevice) -> Message | None:
    """The small print under a question, or under an answer that does not settle its moment."""
    if verdict(workout) == "right" and workout.is_from_own_game and workout.done[-1].helped:
        return Message("drill.helped")
    return _how_to_answer(workout, flag_mode, device)


def verdict(workout: Workout) -> str | None:
    """`right` or `wrong`, on the first page after an answer."""
    if workout.phase != "answered" or not workout.is_on_first_page or workout.gave_up:
        return None
    return "right" if workout.done[-1].right else "wrong"


def ends_at_once(workout: Workout) -> bool:
    """One position needs no summary."""
    return workout.plan.mode == MOMENT and workout.coming is None


def onward(workout: Workout) -> str:
    """The key of the label for the button that continues."""
    if workout.phase == "example":
        return "drill.start"
    if workout.plan.mode != MOMENT:
        return "drill.next"
    return "drill.again" if workout.phase == "answered" and workout.coming else "drill.done"


def summary(workout: Workout) -> list[Message]:
    plan, done = workout.plan, workout.done
    score = sum(each.right for each in done)
    if isinstance(plan, TimedRun):
        ending = "drill.over.time" if workout.time_left == 0 else "drill.over.misses"
        best = "drill.best.new" if score > plan.best else "drill.best"
        said = [Message(ending, {"score": score}), Message(best, {"score": plan.best})]
        return said if score or plan.best else said[:1]
    if plan.mode == LESSON:
        return [Message("drill.over.course" if plan.topic == TOPICS[-1] else "drill.over.lesson")]
    if not done:
        return [Message("drill.over.nothing")]
    whole_round = [*plan.begun, *done]
    figures = {"right": sum(each.right for each in whole_round), "total": len(whole_round)}
    comes_back = plan.mode == DAILY and not all(each.right for each in whole_round)
    tomorrow = [Message("drill.over.daily")] if comes_back else []
    return [Message("drill.over.round", figures), *tomorrow]
