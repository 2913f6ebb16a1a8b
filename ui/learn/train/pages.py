"""What is said about an exercise before it is answered, and after."""

from typing import NamedTuple

from engine.grid import Cell
from engine.slices import finish
from engine.training.exercise import CheckedAnswer, Exercise
from engine.training.topics import GUESSING
from ui.kit.translation import Message
from ui.learn.advice.advice import Advice, Percent, plain
from ui.learn.advice.patterns import described, idea_of, rule_of
from ui.learn.advice.proofs import proof_steps
from ui.learn.coach.hints import framed, safest_guess


class Page(NamedTuple):
    """`button` is the key of the label that leads to it."""

    button: str
    advice: Advice
    has_heat_map: bool = False


def example_pages(exercise: Exercise, percent: Percent) -> list[Page]:
    answer, *steps = _answer(exercise, percent)
    idea = answer.advice._replace(sentences=[idea_of(exercise.topic)], name=None)
    return [answer._replace(button="action.back", advice=idea), *steps]


def question_pages(exercise: Exercise, *, from_a_game: bool, wants_safe: bool) -> list[Page]:
    """The question, and one hint."""
    position, proof, pattern = exercise.game.position, exercise.proof, exercise.pattern
    if proof is None or pattern is None:
        question = plain("drill.ask.guess")
        hint = Advice([rule_of(GUESSING)], {}, {}, name=GUESSING)
    else:
        question = plain("drill.ask.safe" if wants_safe else "drill.ask")
        if from_a_game:
            # A real board can be large, and can hold much that is beside the point.
            sentences = [*question.sentences, Message("drill.ask.frame")]
            sentences += [Message("drill.ask.flags")] if position.flags else []
            question = framed(sentences, proof, pattern, position)
        hint = described(pattern, position)
    return [Page("action.back", question), Page("bar.hint", hint)]


def given_up_pages(exercise: Exercise, percent: Percent) -> list[Page]:
    answer, *steps = _answer(exercise, percent)
    return [answer._replace(button="action.back"), *steps]


def verdict_pages(
    exercise: Exercise, cell: Cell, is_mine: bool, verdict: CheckedAnswer, percent: Percent
) -> list[Page]:
    if verdict.right and exercise.proof:
        # The player may have found another instance of the pattern, or another of its cells.
        chosen = exercise.about(cell)
        exercise = chosen if chosen.topic == exercise.topic else exercise
    answer, *steps = _answer(exercise, percent)
    if verdict.refutation is not None:
        return [Page("action.back", _refutation(exercise, cell, is_mine, verdict)), answer, *steps]
    sentences, marks = answer.advice.sentences, answer.advice.marks
    if exercise.proof is None:
        key = "drill.guess.right" if verdict.right else "drill.guess.wrong"
        lead = [Message(key, {"risk": percent(verdict.risk)})]
        if verdict.right:
            sentences, marks = [], {cell: "guess"}
        else:
            marks = marks | {cell: "played"}
    elif cell in marks:
        lead = []
    else:
        lead, marks = [Message("drill.other_answer")], marks | {cell: "target"}
    advice = answer.advice._replace(sentences=lead + sentences, marks=marks)
    return [Page("action.back", advice, answer.has_heat_map), *steps]


def _answer(exercise: Exercise, percent: Percent) -> list[Page]:
    """All that the pattern proves at a glance, and then the proof of one cell, step by step."""
    position, proof, pattern = exercise.game.position, exercise.proof, exercise.pattern
    if proof is None or pattern is None:
        return [Page("hint.answer", safest_guess(exercise, percent), has_heat_map=True)]
    rule = described(pattern, position)
    marks = rule.marks | dict.fromkeys(pattern.safe, "safe")
    marks |= {cell: "mine" for cell in pattern.mines if position.face(*cell) != "flag"}
    first, *later = finish(proof_steps(proof, pattern, position, []))
    return [
        Page("hint.answer", rule._replace(marks=marks)),
        Page("loss.what_was_known", first),
        *(Page("hint.next_step", step) for step in later),
    ]


def _refutation(exercise: Exercise, cell: Cell, is_mine: bool, verdict: CheckedAnswer) -> Advice:
    """Only the mines beside numbers are drawn, as the rest could lie anywhere."""
    position, grid = exercise.game.position, exercise.game.grid
    supposed = grid.mask(verdict.refutation or ()) & ~position.flags
    drawn = supposed & (grid.dilate(position.opened) | grid.bit(*cell))
    marks = dict.fromkeys(grid.cells(drawn), "supposed")
    marks[cell] = "guess" if is_mine else "supposed-here"
    claim = "flag" if is_mine else "open"
    certain = ".certain" if verdict.risk in (0, 1) else ""
    sentences = [Message(f"drill.wrong.{claim}{certain}"), Message(f"drill.refuted.{claim}")]
    if undrawn := (supposed ^ drawn).bit_count():
        sentences.append(Message("drill.refuted.rest", {"count": undrawn}))
    return Advice(sentences, marks, {}, cell)
