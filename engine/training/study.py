"""What a game has to teach: its review, its pauses, and the moments that are worth a drill."""

from collections.abc import Container, Sequence
from typing import Literal, NamedTuple, get_args

from ..board import Board
from ..game import Game
from ..median import median
from ..move import Move
from ..slices import Slices, held_at
from ..solver.reviewing.game_review import STEPS_PER_MOVE, Review, review
from ..solver.reviewing.guess_judging import Cause
from .exercise import name_before, position_id
from .topics import topic_of

_PAUSES_KEPT = 3
_MOVES_IN_A_SLICE = 500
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


class LongWait(NamedTuple):
    """The wait before `moves[move]`, and the name of what could be seen, if that is known."""

    move: int
    milliseconds: int
    name: str | None


class Study(NamedTuple):
    """`opening_moves` counts those that opened something, and `sound` those with no fault."""

    review: Review
    opening_moves: int
    sound: int
    pauses: tuple[LongWait, ...]
    moments: tuple[Moment, ...]


def study(board: Board, moves: Sequence[Move], plays_on: bool = False) -> Slices[Study]:
    """Yield progress from 0 to 1 between slices of work, and return the study."""
    reviewed = yield from review(board, moves, plays_on)
    faults = {m.move: _FAULT_OF[m.cause] for m in reviewed.marks if m.cause in _FAULT_OF}
    before, waits, longest, opening_moves = yield from _timeline_of(
        Game(board, plays_on=plays_on), moves, faults
    )
    sound = opening_moves - len(faults)
    for number in _hesitations(waits):
        faults.setdefault(number, "hesitation")

    guesses = {mark.move for mark in reviewed.marks if mark.kind != "mistake"}
    names: dict[int, str | None] = {}
    moments: dict[str, Moment] = {}
    for number in sorted({*faults, *longest} & before.keys()):
        game, move = before[number], moves[number]
        naming = name_before(game, move, STEPS_PER_MOVE, is_guess=number in guesses)
        name = names[number] = yield from held_at(1.0, naming)
        if name and number in faults:
            # Of two moments in one position, the later is the move that was made in the end.
            moment = Moment(number, faults[number], position_id(game), topic_of(name))
            moments[moment.exercise] = moment
        yield 1.0
    pauses = tuple(LongWait(number, waits[number], names[number]) for number in longest)
    return Study(reviewed, opening_moves, sound, pauses, tuple(moments.values()))


class _Timeline(NamedTuple):
    """`before` has the game before each move that may be of interest.

    `waits` has the wait before each move in play, and `longest` the moves after the longest.
    """

    before: dict[int, Game]
    waits: dict[int, int]
    longest: list[int]
    opening_moves: int


def _timeline_of(game: Game, moves: Sequence[Move], faults: Container[int]) -> Slices[_Timeline]:
    before, waits, opening_moves = {}, {}, 0
    longest: list[int] = []
    for number, move in enumerate(moves):
        opened, exploded = game.opened, game.exploded
        if opened:
            wait = waits[number] = move.t - moves[number - 1].t
            is_longest = wait and (len(longest) < _PAUSES_KEPT or wait > waits[longest[-1]])
            if is_longest:
                longest = sorted([*longest, number], key=lambda each: -waits[each])[:_PAUSES_KEPT]
            # Every position of a long game on a large board would fill the memory.
            if is_longest or wait >= _HESITATION_MS or number in faults:
                before[number] = game.copy()
        game.apply(move)
        opening_moves += game.opened != opened or game.exploded != exploded
        if game.status != "playing":
            break
        if (number + 1) % _MOVES_IN_A_SLICE == 0:
            yield 1.0
    return _Timeline(before, waits, longest, opening_moves)


def _hesitations(waits: dict[int, int]) -> list[int]:
    usual = median(waits.values()) if waits else 0
    least = max(_HESITATION_MS, _HESITATION_RATIO * usual)
    return [number for number, wait in waits.items() if wait >= least]
