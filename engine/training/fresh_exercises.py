"""Fresh exercises from a seed. Each needs its topic: no simpler step is on the board."""

from typing import Literal

from ..game import Game
from ..grid import CellIndex, indices
from ..random_stream import RandomStream
from ..slices import Slices, finish
from ..solver.constraints import constraints_of
from ..solver.dealing.peeking_solver import PeekingSolver
from ..solver.proofs.shapes import CHAIN, MINE_COUNTING
from .candidates import drawn, filled_in, found_in_play
from .exercise import Exercise, exercise_in
from .outlines import EXAMPLES, OUTLINES
from .simplest import simplest_steps, unknown_cells
from .topics import RARE_FORMS
from .turning import facing_of, turned

# A `bare` pattern stands alone, a `reduced` one has flagged mines beside its numbers, and `game`
# is the middle of a game.
ExerciseSetting = Literal["bare", "reduced", "game"]

# The side and the mine count of the boards that are played to find a position.
_BOARDS = {"reduced": (7, 10), "game": (9, 17)}
_LONGEST_CHAIN = 4
_MOST_CELLS_TO_COUNT = 12
_CLEARLY_RISKIER = 0.05


def fresh_exercise(
    topic: str, setting: ExerciseSetting, seed: bytes, facing: int | None = None
) -> Slices[Exercise]:
    """`facing` turns the board so that the pattern faces that way, as `facing_of` counts."""
    stream = RandomStream(seed, f"exercise {topic} {setting}")
    outline = OUTLINES[topic][stream.below(len(OUTLINES[topic]))]
    size = _BOARDS.get(setting)
    while True:
        for game in (
            found_in_play(topic, stream, *size) if size else filled_in(topic, stream, outline)
        ):
            exercise = suited(game, topic, setting)
            if exercise and facing is not None and (turns := (facing - facing_of(exercise)) % 4):
                exercise = suited(turned(game, turns), topic, setting)
            if exercise:
                return exercise
        yield 0.0


def example_of(topic: str) -> Exercise:
    """The position that a lesson shows."""
    exercise = _simplest_in(drawn(EXAMPLES[topic]))
    assert exercise is not None, "every example has something to find"
    return exercise


def _simplest_in(game: Game) -> Exercise | None:
    steps = simplest_steps(game, PeekingSolver(game.grid))
    # Where a pattern gives both, its mines are the point of it.
    return finish(
        exercise_in(game, [(0 if step.mines else step.safe, step.mines) for step in steps])
    )


def suited(game: Game, topic: str, setting: ExerciseSetting) -> Exercise | None:
    """The exercise in a position, if it is a good one for this topic and setting."""
    if setting == "game" and game.opened.bit_count() * 3 < game.grid.full.bit_count():
        return None
    exercise = _simplest_in(game)
    if exercise is None or exercise.topic != topic or exercise.game.flags != game.flags:
        return None
    return exercise if _is_worth_asking(exercise, setting) else None


def _is_worth_asking(exercise: Exercise, setting: ExerciseSetting) -> bool:
    game, pattern, topic = exercise.game, exercise.pattern, exercise.topic
    if pattern is None:
        return _has_a_clear_choice(exercise)
    if topic == MINE_COUNTING:
        cells = unknown_cells(game).bit_count()
        return cells <= _MOST_CELLS_TO_COUNT and (setting == "bare" or 0 < game.mines_left < cells)
    # A lesson teaches the usual form, and not the rare ones that are counted with it.
    if pattern.name in RARE_FORMS:
        return False
    if topic == CHAIN and len(pattern.clues) > _LONGEST_CHAIN:
        return False
    beside_clues = game.grid.dilate(game.grid.mask(pattern.clues))
    return setting != "reduced" or bool(game.flags & beside_clues)


def _has_a_clear_choice(exercise: Exercise) -> bool:
    """Whether the lesson's rule of thumb finds a safest cell, and the others are clearly worse."""
    odds, game = exercise.odds, exercise.game
    risks = {index: odds.risk(index) for index in indices(odds.unknown)}
    lowest = min(risks.values())
    safest = {index for index, risk in risks.items() if risk < lowest + _CLEARLY_RISKIER}
    if len(safest) == len(risks) or any(risks[index] > lowest for index in safest):
        return False
    numbers = constraints_of(odds.position, game.flags)

    def by_rule(index: CellIndex) -> float:
        shares = [n.mines / n.cells.bit_count() for n in numbers if n.cells >> index & 1]
        return max(shares, default=game.mines_left / len(risks))

    best = min(map(by_rule, risks))
    return all(index in safest for index in risks if by_rule(index) == best)
