"""What a game has to teach: its review, its pauses, and the moments that are worth a drill."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from ..board import Board
from ..game import Game
from ..move import Move
from ..solver.budget import Slices
from ..solver.game_review import STEPS_PER_MOVE, Review, review
from ..solver.verdicts import Cause
from .exercise import name_before, position_id, position_on
from .topics import topic_of

_PAUSES_KEPT = 3
# A hesitation is at least this long, and this many times the game's usual time between moves.
_HESITATION_MS, _HESITATION_RATIO = 3000, 5

Fault = Literal["mistake", "needless_guess", "worse_guess", "hesitation"]
# The worst first.
FAULTS: tuple[Fault, ...] = get_args(Fault)

_FAULT_OF: dict[Cause, Fault] = {
    "provable_mine": "mistake",
    "wrong_flag": "mistake",
    "needless_guess": "needless_guess",
    "worse_guess": "worse_guess",
}


class Moment(NamedTuple):
    """The position before `moves[move]`, with the id and the topic of its exercise."""

    move: int
    fault: Fault
    exercise: str
    topic: str


class Pause(NamedTuple):
    """The wait before `moves[move]`, and the name of what could be seen, if that is known."""

    move: int
    milliseconds: int
    name: str | None


class Study(NamedTuple):
    """`openings` counts the moves that opened something, and `sound` those with no fault."""

    review: Review
    openings: int
    sound: int
    pauses: tuple[Pause, ...]
    moments: tuple[Moment, ...]


def study(board: Board, moves: Sequence[Move]) -> Slices[Study]:
    """Yield progress from 0 to 1 between slices of work, and return the study."""
    reviewed = yield from review(board, moves)
    faults = {m.move: _FAULT_OF[m.cause] for m in reviewed.marks if m.cause in _FAULT_OF}
    before, openings = _positions(board, moves)
    sound = openings - len(faults)
    waits = {number: moves[number].t - moves[number - 1].t for number in before}
    longest = sorted(filter(waits.get, waits), key=lambda number: -waits[number])[:_PAUSES_KEPT]
    for number in _hesitations(waits):
        faults.setdefault(number, "hesitation")

    guesses = {mark.move for mark in reviewed.marks if mark.kind != "mistake"}
    names: dict[int, str | None] = {}
    moments: dict[str, Moment] = {}
    for number in sorted({*faults, *longest} & before.keys()):
        game, move = position_on(board, *before[number]), moves[number]
        name = names[number] = name_before(game, move, STEPS_PER_MOVE, is_guess=number in guesses)
        if name and number in faults:
            # Of two moments in one position, the later is the move that was made in the end.
            moment = Moment(number, faults[number], position_id(game), topic_of(name))
            moments[moment.exercise] = moment
        yield 1.0
    pauses = tuple(Pause(number, waits[number], names[number]) for number in longest)
    return Study(reviewed, openings, sound, pauses, tuple(moments.values()))


def _positions(board: Board, moves: Sequence[Move]) -> tuple[dict[int, tuple[int, int]], int]:
    """The open cells and the flags before each move in play, and how many moves opened a cell."""
    game, before, openings = Game(board), {}, 0
    for number, move in enumerate(moves):
        opened = game.opened
        if opened:
            before[number] = opened, game.flags
        game.apply(move)
        openings += game.opened != opened or game.status == "lost"
        if game.status != "playing":
            break
    return before, openings


def _hesitations(waits: dict[int, int]) -> list[int]:
    usual = sorted(waits.values())[len(waits) // 2] if waits else 0
    least = max(_HESITATION_MS, _HESITATION_RATIO * usual)
    return [number for number, wait in waits.items() if wait >= least]
