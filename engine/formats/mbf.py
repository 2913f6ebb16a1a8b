"""MBF and ABF, the board files of Minesweeper X and Arbiter: a size and a list of mines."""

import struct

from ..board import Board
from .cursor import Cursor
from .errors import FormatError
from .recording import Recording, board_from_cells

_HEADER = ">BBH"
_HEADER_SIZE = struct.calcsize(_HEADER)


def resembles(data: bytes) -> bool:
    if len(data) < _HEADER_SIZE:
        return False
    width, height, mines = struct.unpack_from(_HEADER, data)
    return bool(0 < mines <= width * height) and len(data) == _HEADER_SIZE + 2 * mines


def parse(data: bytes) -> Recording:
    cursor = Cursor(data, "MBF")
    width, height, mines = cursor.unpack(_HEADER)
    if mines > width * height:
        raise FormatError("unknown_format")
    board = board_from_cells(width, height, cursor.pairs(mines))
    if not cursor.at_end():
        raise cursor.damaged()
    return Recording(board)


def write_mbf(board: Board) -> bytes:
    cells = board.grid.cells(board.mine_mask)
    header = struct.pack(_HEADER, board.width, board.height, board.mines)
    return header + b"".join(map(bytes, cells))
