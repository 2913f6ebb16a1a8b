"""One moment of a reviewed game: what was played, and what could have been known."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine import Game, Move
from engine.training.exercise import exercise_before
from engine.training.study import Study
from ui.kit.translation import Message
from ui.learn.advice import Advice, Percent, plain
from ui.learn.hints import safest_guess
from ui.learn.proofs import proof_steps
from ui.learn.telling import Telling
from ui.learn.timeline import name_of


class Examined(NamedTuple):
    """With `odds`, the heat map belongs with it."""

    move: int
    heading: Message
    telling: Telling
    odds: bool
    can_be_drilled: bool


def examine(
    before: Game,
    moves: Sequence[Move],
    number: int,
    found: Study,
    duration: Callable[[int], str],
    percent: Percent,
) -> Examined:
    """For a move that has a mark, or that came after a pause."""
    move = moves[number]
    mark = next((mark for mark in found.review.marks if mark.move == number), None)
    if mark is None:
        heading = Message("review.pause", {"time": duration(move.t - moves[number - 1].t)})
    elif mark.risk is None or mark.kind == "mistake":
        heading = Message(f"cause.{name_of(mark)}")
    else:
        figures = {"cause": Message(f"cause.{name_of(mark)}"), "risk": percent(mark.risk)}
        heading = Message("review.with_risk", figures)

    exercise = exercise_before(before, move)
    if exercise is None:
        steps = [plain("hint.odds_unknown")]
    elif exercise.proof and exercise.pattern:
        steps = proof_steps(exercise.proof, exercise.pattern, before, [])
    else:
        steps = [safest_guess(exercise, percent)]
    if mark:
        steps[-1] = _with_move(steps[-1], move)
    is_guess = exercise is not None and (
        not exercise.proof or bool(mark and mark.kind == "forced_guess")
    )
    return Examined(number, heading, Telling(steps), is_guess, exercise is not None)


def _with_move(advice: Advice, move: Move) -> Advice:
    cell = move.x, move.y
    if advice.marks.get(cell) in ("mine", "guess"):
        return advice._replace(sentences=[*advice.sentences, Message("review.move_ringed")])
    if cell in advice.marks:
        return advice
    sentences = [*advice.sentences, Message("review.move_marked")]
    return advice._replace(sentences=sentences, marks=advice.marks | {cell: "played"})
