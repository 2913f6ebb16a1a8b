"""One moment of a reviewed game: what was played, and what could have been known."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine import Game, Move
from engine.slices import Slices
from engine.training.exercise import exercise_before
from engine.training.study import Study
from engine.training.topics import GUESSING
from ui.kit.translation import Message
from ui.kit.widgets import Action
from ui.learn.advice.advice import Percent, plain
from ui.learn.advice.advice_pages import AdvicePages
from ui.learn.advice.proofs import proof_steps
from ui.learn.coach.heat_map import HeatMap, heat_map_in_slices
from ui.learn.coach.hints import safest_guess
from ui.learn.review.timeline import name_of


class ReviewedMoment(NamedTuple):
    """It has a `heat_map` where the move was a guess, or had to be."""

    move: int
    heading: list[Message]
    pages: AdvicePages
    heat_map: HeatMap | None
    can_be_drilled: bool

    @property
    def step_button(self) -> Action | None:
        """It leads from the answer back to the first step, and from there on."""
        if self.pages.has_earlier_steps:
            return Action("hint.earlier", self.pages.go_to_earlier_steps)
        return None if self.pages.is_over else Action("hint.next_step", self.pages.go_on)


def examine(
    before: Game,
    moves: Sequence[Move],
    number: int,
    found: Study,
    duration: Callable[[int], str],
    percent: Percent,
) -> Slices[ReviewedMoment]:
    """For a move that has a mark, or that came after a pause."""
    move = moves[number]
    mark = next((mark for mark in found.review.marks if mark.move == number), None)
    heading = [
        Message("review.pause", {"time": duration(pause.milliseconds)})
        for pause in found.pauses
        if pause.move == number
    ]
    if mark:
        heading.append(Message(f"cause.{name_of(mark)}"))
    if mark and mark.risk is not None and mark.kind != "mistake":
        heading.append(Message("review.risk", {"risk": percent(mark.risk)}))

    exercise = yield from exercise_before(before, move)
    if exercise is None:
        steps = [plain("hint.odds_unknown")]
    elif exercise.proof and exercise.pattern:
        steps = yield from proof_steps(exercise.proof, exercise.pattern, before.position, [])
    else:
        steps = [safest_guess(exercise, percent)]
    # The viewer's pointer shows the move. Its mark only keeps it in view.
    sentences, marks = [*steps[-1].sentences, Message("review.move")], steps[-1].marks
    steps[-1] = steps[-1]._replace(sentences=sentences, marks={(move.x, move.y): "move"} | marks)
    is_guess = steps[-1].name == GUESSING or (mark is not None and mark.kind == "forced_guess")
    heat_map = (yield from heat_map_in_slices(before.position)) if is_guess else None
    return ReviewedMoment(number, heading, AdvicePages(steps), heat_map, exercise is not None)
