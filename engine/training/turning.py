"""Which way an exercise faces, and turning it to face another."""

from ..board import Board
from ..game import Game
from ..grid import Cell, Grid
from .exercise import Exercise, position_on
from .simplest import unknown_cells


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
    # The second item breaks a tie on a diagonal, in the same way however the board is turned.
    leanings = [(-down, right), (right, down), (down, -right), (-right, -down)]
    return leanings.index(max(leanings))


def turned(game: Game, quarters: int) -> Game:
    """The same position, turned clockwise."""
    if not quarters:
        return game
    grid = Grid(game.grid.height, game.grid.width)

    def moved(cell: Cell) -> Cell:
        return grid.width - 1 - cell[1], cell[0]

    masks = game.board.mine_mask, game.opened, game.flags
    mines, opened, flags = (grid.mask(map(moved, game.grid.cells(mask))) for mask in masks)
    return turned(position_on(Board(grid, mines), opened, flags), quarters - 1)
