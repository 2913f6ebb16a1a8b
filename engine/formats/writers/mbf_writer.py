"""Writing a board as MBF."""

import struct

from ...board import Board
from ..readers.mbf import HEADER


def write_mbf(board: Board) -> bytes:
    cells = board.grid.cells(board.mine_mask)
    header = struct.pack(HEADER, board.width, board.height, board.mines)
    return header + b"".join(map(bytes, cells))
