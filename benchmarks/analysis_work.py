"""The part of the analysis board's benchmark that runs under Pyodide."""

from functools import partial

from benchmarks.solver_work import EXPERT, milliseconds
from engine import probabilities
from engine.position import Position
from engine.slices import finish
from engine.solver.budget import DEFAULT_STEPS
from ui.learn.analysis.findings import count

_ROUNDS = 5


def odds_times(views: list[list[str]]) -> tuple[float, float]:
    """The board's odds and the library's. They take turns, and each view's best round counts."""
    ours = theirs = 0.0
    for view in views:
        our_work = partial(_odds, Position.from_view(view, EXPERT.mines))
        their_work = partial(probabilities, view, EXPERT.mines)
        rounds = [(milliseconds(our_work), milliseconds(their_work)) for _ in range(_ROUNDS)]
        ours += min(time for time, _ in rounds)
        theirs += min(time for _, time in rounds)
    return ours, theirs


def _odds(position: Position) -> object:
    return finish(count(position, DEFAULT_STEPS)).by_cell()
