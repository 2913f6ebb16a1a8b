"""A long lost game, for tests that need a log."""

from engine import LEVELS, Move, generate
from ui.game.log import Log

BOARD = generate(LEVELS["expert"], bytes(32), 4, 4)
SAFE, MINES = BOARD.grid.cells(BOARD.safe), BOARD.grid.cells(BOARD.mine_mask)
STEPS = [
    ("open", 4, 4),
    ("flag", *SAFE[-1]),
    *(("open", *c) for c in SAFE[:200]),
    ("open", *MINES[0]),
]
LOG = Log(BOARD, [Move(index * 100, *step) for index, step in enumerate(STEPS)])
