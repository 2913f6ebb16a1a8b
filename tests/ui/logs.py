"""Games for tests that need a log."""

from engine import LEVELS, Game, Move, generate
from ui.game.log import Log

BOARD = generate(LEVELS["expert"], bytes(32), 4, 4)
SAFE, MINES = BOARD.grid.cells(BOARD.safe), BOARD.grid.cells(BOARD.mine_mask)
STEPS = [
    ("open", 4, 4),
    ("flag", *SAFE[-1]),
    *(("open", *c) for c in SAFE[:200]),
    ("open", *MINES[0]),
]
# A long lost game.
LOG = Log(BOARD, [Move(index * 100, *step) for index, step in enumerate(STEPS)])


def won_log(board=BOARD, pause=lambda: 100):
    """A win that begins at (4, 4) and goes on in reading order."""
    game, time = Game(board, [Move(0, "open", 4, 4)]), 0
    moves = [Move(0, "open", 4, 4)]
    for cell in board.grid.cells(board.safe):
        if not game.is_open(*cell):
            time += pause()
            moves.append(Move(time, "open", *cell))
            game.apply(moves[-1])
    return Log(board, moves)
