"""What the flags around an open number say about it."""

from engine import Game
from engine.grid import Cell


def certain_mines(game: Game, number: Cell) -> list[Cell]:
    """The number's neighbours that have no flag yet, if all its covered ones must be mines."""
    covered = game.grid.block(game.grid.index(*number)) & ~game.opened
    if not game.is_open(*number) or covered.bit_count() != game.board.number(*number):
        return []
    return game.grid.cells(covered & ~game.flags)


def finished_numbers(game: Game, among: int) -> int:
    """The mask of those numbers that have just their own flags and open cells around them."""
    grid = game.grid
    beside_work = grid.dilate(grid.full & ~game.opened & ~game.flags)
    # Every mine around these has a flag, so only a wrong flag can make the counts differ.
    settled = among & game.opened & grid.dilate(game.flags) & ~beside_work
    return settled & ~grid.dilate(game.flags & game.board.safe)
