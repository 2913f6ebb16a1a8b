"""A practice game that starts from a position, on mines that fit it."""

from engine import Board, Game, Move, Spec
from engine.position import Position
from engine.slices import Slices
from engine.solver.counting.odds import Odds
from engine.solver.dealing.fitting_board import fitting_board
from ui.game.boards.setup import Setup

# What `Switcher.practise` takes.
Practice = tuple[Setup, Board, list[Move]]


def practice_from(odds: Odds, seed: bytes) -> Slices[Practice]:
    """Raises SpecError for a board that cannot be played."""
    position = odds.position
    spec = Spec(*position.size, position.mines)
    board = yield from fitting_board(odds.arrangements, seed)
    moves = yield from _moves_to(position, board)
    return Setup(spec, "practice", board=board), board, moves


def _moves_to(position: Position, board: Board) -> Slices[list[Move]]:
    grid, game = position.grid, Game(board)
    # A 0 would open the covered cells beside it, so they are flagged for the while.
    shielded = grid.dilate(board.zeros & position.opened) & position.covered
    moves = [Move(0, "flag", *cell) for cell in grid.cells(shielded | position.flags)]
    for move in moves:
        game.apply(move)
        yield 1.0
    for cell in (*grid.cells(position.opened & board.zeros), *grid.cells(position.opened)):
        if not game.is_open(*cell):
            moves.append(Move(0, "open", *cell))
            game.apply(moves[-1])
            yield 1.0
    return moves + [Move(0, "clear", *cell) for cell in grid.cells(shielded & ~position.flags)]
