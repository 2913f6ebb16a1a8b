"""Fresh exercises from a seed. Each needs its topic: no simpler step is on the board."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, get_args

from ..board import Board
from ..game import Game
from ..grid import Cell, Grid, indices
from ..solver.budget import Slices
from ..solver.foresight import Foresight
from ..solver.naming import numbers_of
from ..solver.shapes import CHAIN, MINE_COUNTING, Shape
from ..stream import Stream
from .exercise import Exercise, exercise_in, position_on
from .outlines import EXAMPLES, OUTLINES
from .simplest import simplest_steps, unknown_cells
from .topics import GUESSING, ONE_NUMBER, RARE_FORMS, topic_of

# A `bare` pattern stands alone, a `reduced` one has flagged mines beside its numbers, and `game`
# is the middle of a game.
Setting = Literal["bare", "reduced", "game"]
SETTINGS: tuple[Setting, ...] = get_args(Setting)

# The side and the mine count of the boards that are played to find a position.
_BOARDS = {"reduced": (7, 10), "game": (9, 17)}
_MINE_PERCENT, _OPEN_PERCENT = 30, 20
_LONGEST_CHAIN = 4
_MOST_CELLS_TO_COUNT = 12
_CLEARLY_RISKIER = 0.05


def fresh_exercise(
    topic: str, setting: Setting, seed: bytes, facing: int | None = None
) -> Slices[Exercise]:
    """`facing` turns the board so that the pattern faces that way, as `facing_of` counts."""
    stream = Stream(seed, f"exercise {topic} {setting}")
    outline = OUTLINES[topic][stream.below(len(OUTLINES[topic]))]
    while True:
        size = _BOARDS.get(setting)
        for game in _played(topic, stream, *size) if size else _filled_in(topic, stream, outline):
            exercise = _suited(game, topic, setting)
            if exercise and facing is not None and (turns := (facing - facing_of(exercise)) % 4):
                exercise = _suited(_turned(game, turns), topic, setting)
            if exercise:
                return exercise
        yield 0.0


def example_of(topic: str) -> Exercise:
    """The position that a lesson shows."""
    rows = EXAMPLES[topic].split()
    grid = Grid(len(rows[0]), len(rows))
    board = Board(grid, _cells(grid, rows, "*F"))
    game = position_on(board, _cells(grid, rows, "o"), _cells(grid, rows, "F"))
    exercise = _simplest_in(game)
    assert exercise is not None, "every example has something to find"
    return exercise


def facing_of(exercise: Exercise) -> int:
    """Which way a pattern's numbers look to their covered cells: 0 is up, and 1 is right."""
    game, pattern = exercise.game, exercise.pattern
    grid, unknown = game.grid, unknown_cells(game)
    clues = (pattern and pattern.clues) or grid.cells(game.opened & grid.dilate(unknown))
    steps = [
        (x - clue[0], y - clue[1])
        for clue in clues
        for x, y in grid.cells(grid.block(grid.index(*clue)) & unknown)
    ]
    right, down = sum(x for x, _ in steps), sum(y for _, y in steps)
    # The second figure settles a diagonal in a way that turns with the board.
    leanings = [(-down, right), (right, down), (down, -right), (-right, -down)]
    return leanings.index(max(leanings))


def _simplest_in(game: Game) -> Exercise | None:
    steps = simplest_steps(game, Foresight(game.grid))
    # Where a pattern gives both, its mines are the point of it.
    return exercise_in(game, [(0 if step.mines else step.safe, step.mines) for step in steps])


def _suited(game: Game, topic: str, setting: Setting) -> Exercise | None:
    if setting == "game" and game.opened.bit_count() * 3 < game.grid.full.bit_count():
        return None
    exercise = _simplest_in(game)
    if exercise is None or exercise.topic != topic or exercise.game.flags != game.flags:
        return None
    return exercise if _is_worth_asking(exercise, setting) else None


def _is_worth_asking(exercise: Exercise, setting: Setting) -> bool:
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
    return setting != "reduced" or bool(
        game.flags & game.grid.dilate(game.grid.mask(pattern.clues))
    )


def _has_a_clear_choice(exercise: Exercise) -> bool:
    """Whether the lesson's rule of thumb finds a safest cell, and the others are clearly worse."""
    odds, game = exercise.odds, exercise.game
    risks = {index: odds.risk(index) for index in indices(odds.unknown)}
    lowest = min(risks.values())
    safest = {index for index, risk in risks.items() if risk < lowest + _CLEARLY_RISKIER}
    if len(safest) == len(risks) or any(risks[index] > lowest for index in safest):
        return False
    numbers = numbers_of(odds.position, game.flags)

    def by_rule(index: int) -> float:
        shares = [n.mines / n.cells.bit_count() for n in numbers if n.cells >> index & 1]
        return max(shares, default=game.mines_left / len(risks))

    best = min(map(by_rule, risks))
    return all(index in safest for index in risks if by_rule(index) == best)


def _needs(topic: str, steps: list[Shape]) -> bool:
    return {topic_of(step.name) for step in steps} == ({topic} - {GUESSING})


def _cells(grid: Grid, rows: list[str], symbols: str) -> int:
    return grid.mask((x, y) for x, y in grid.cells(grid.full) if rows[y][x] in symbols)


def _filled_in(topic: str, stream: Stream, outline: str) -> Iterator[Game]:
    """One try at filling in an outline, which may be mirrored."""
    rows = outline.split()
    if stream.below(2):
        rows = [row[::-1] for row in rows]
    grid = Grid(len(rows[0]), len(rows))
    cells = partial(_cells, grid, rows)

    def some(mask: int, percent: int) -> int:
        return sum(1 << index for index in indices(mask) if stream.below(100) < percent)

    mines, opened = cells("*F") | some(cells("?"), _MINE_PERCENT), cells("o")
    opened |= some(cells("?") & grid.dilate(opened) & ~mines, _OPEN_PERCENT)
    board = Board(grid, mines)
    # An open 0 always has open neighbours.
    if grid.dilate(opened & board.zeros) & ~opened or opened == board.safe:
        return
    game, foresight = position_on(board, opened, cells("F")), Foresight(grid)
    if topic in (MINE_COUNTING, GUESSING):
        while plain_mines := foresight.single(mines, opened, unknown_cells(game)) & mines:
            game.flags |= plain_mines
    if _needs(topic, simplest_steps(game, foresight)):
        yield game


def _played(topic: str, stream: Stream, side: int, mines: int) -> Iterator[Game]:
    """The positions that need a topic, in one game that takes every other step first."""
    grid = Grid(side, side)
    places, foresight = list(indices(grid.full)), Foresight(grid)
    board = Board(grid, sum(1 << index for index in stream.sample(places, mines)))
    game = position_on(board, 0, 0)
    settled = _one_of(board.zeros, stream)
    while settled:
        game.flags |= settled & board.mine_mask
        game.opened |= board.flood(settled & board.safe, game.opened)
        if game.opened == board.safe:
            return
        unknown = unknown_cells(game)
        settled = foresight.single(board.mine_mask, game.opened, unknown)
        if settled and topic not in ONE_NUMBER:
            continue
        steps = simplest_steps(game, foresight, counting=topic in (CHAIN, MINE_COUNTING, GUESSING))
        if _needs(topic, steps):
            yield game.copy()
        others = [step for step in steps if topic_of(step.name) != topic] or steps
        # With no step to take, the game goes on after a lucky guess.
        settled = others[0].safe | others[0].mines if others else 0
        settled = settled or _one_of(unknown & board.safe, stream)


def _one_of(mask: int, stream: Stream) -> int:
    return mask and 1 << stream.sample(list(indices(mask)), 1)[0]


def _turned(game: Game, quarters: int) -> Game:
    """The same position, turned clockwise."""
    if not quarters:
        return game
    grid = Grid(game.grid.height, game.grid.width)

    def moved(cell: Cell) -> Cell:
        return grid.width - 1 - cell[1], cell[0]

    masks = game.board.mine_mask, game.opened, game.flags
    mines, opened, flags = (grid.mask(map(moved, game.grid.cells(mask))) for mask in masks)
    return _turned(position_on(Board(grid, mines), opened, flags), quarters - 1)
