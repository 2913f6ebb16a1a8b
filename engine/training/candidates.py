"""Positions in which a topic is the simplest step: drawn from an outline, or found in play."""

from collections.abc import Iterator
from functools import partial

from ..board import Board
from ..game import Game
from ..grid import Grid, Mask, indices
from ..random_stream import RandomStream
from ..solver.dealing.peeking_solver import PeekingSolver
from ..solver.proofs.shapes import CHAIN, MINE_COUNTING, Shape
from .exercise import position_on
from .simplest import simplest_steps, unknown_cells
from .topics import GUESSING, ONE_NUMBER, topic_of

_MINE_PERCENT, _OPEN_PERCENT = 30, 20


def drawn(picture: str) -> Game:
    """The position that an outline shows, if it has no `?` to fill in."""
    rows = picture.split()
    grid = Grid(len(rows[0]), len(rows))
    cells = partial(_cells, grid, rows)
    return position_on(Board(grid, cells("*F")), cells("o"), cells("F"))


def filled_in(topic: str, stream: RandomStream, outline: str) -> Iterator[Game]:
    """One try at filling in an outline, which may be mirrored."""
    rows = outline.split()
    if stream.below(2):
        rows = [row[::-1] for row in rows]
    grid = Grid(len(rows[0]), len(rows))
    cells = partial(_cells, grid, rows)

    def some(mask: Mask, percent: int) -> Mask:
        return sum(1 << index for index in indices(mask) if stream.below(100) < percent)

    mines, opened = cells("*F") | some(cells("?"), _MINE_PERCENT), cells("o")
    opened |= some(cells("?") & grid.dilate(opened) & ~mines, _OPEN_PERCENT)
    board = Board(grid, mines)
    # An open 0 always has open neighbours.
    if grid.dilate(opened & board.zeros) & ~opened or opened == board.safe:
        return
    game, peeking = position_on(board, opened, cells("F")), PeekingSolver(grid)
    if topic in (MINE_COUNTING, GUESSING):
        while plain_mines := peeking.single(mines, opened, unknown_cells(game)) & mines:
            game.flags |= plain_mines
    if _needs(topic, simplest_steps(game, peeking)):
        yield game


def found_in_play(topic: str, stream: RandomStream, side: int, mines: int) -> Iterator[Game]:
    """Play one game, taking every other step first, and yield the positions that need `topic`."""
    grid = Grid(side, side)
    places, peeking = list(indices(grid.full)), PeekingSolver(grid)
    board = Board(grid, sum(1 << index for index in stream.sample(places, mines)))
    game = position_on(board, 0, 0)
    settled = _one_of(board.zeros, stream)
    while settled:
        game.flags |= settled & board.mine_mask
        game.opened |= board.flood(settled & board.safe, game.opened)
        if game.opened == board.safe:
            return
        unknown = unknown_cells(game)
        settled = peeking.single(board.mine_mask, game.opened, unknown)
        if settled and topic not in ONE_NUMBER:
            continue
        steps = simplest_steps(game, peeking, counting=topic in (CHAIN, MINE_COUNTING, GUESSING))
        if _needs(topic, steps):
            yield game.copy()
        others = [step for step in steps if topic_of(step.name) != topic] or steps
        # With no step to take, the game goes on after a lucky guess.
        settled = others[0].safe | others[0].mines if others else 0
        settled = settled or _one_of(unknown & board.safe, stream)


def _one_of(mask: Mask, stream: RandomStream) -> Mask:
    return mask and 1 << stream.sample(list(indices(mask)), 1)[0]


def _needs(topic: str, steps: list[Shape]) -> bool:
    return {topic_of(step.name) for step in steps} == ({topic} - {GUESSING})


def _cells(grid: Grid, rows: list[str], symbols: str) -> Mask:
    return grid.mask((x, y) for x, y in grid.cells(grid.full) if rows[y][x] in symbols)
