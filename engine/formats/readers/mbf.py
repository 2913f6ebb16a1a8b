"""MBF and ABF, the board files of Minesweeper X and Arbiter: a size and a list of mines."""

import struct

from ..errors import FormatError
from ..fields.cursor import Cursor
from ..parsed_file import ParsedFile, board_from_cells

HEADER = ">BBH"
_HEADER_SIZE = struct.calcsize(HEADER)


def resembles(data: bytes) -> bool:
    if len(data) < _HEADER_SIZE:
        return False
    width, height, mines = struct.unpack_from(HEADER, data)
    return bool(0 < mines <= width * height) and len(data) == _HEADER_SIZE + 2 * mines


def parse(data: bytes) -> ParsedFile:
    cursor = Cursor(data, "MBF")
    width, height, mines = cursor.unpack(HEADER)
    if mines > width * height:
        raise FormatError("unknown_format")
    board = board_from_cells(width, height, cursor.pairs(mines))
    if not cursor.at_end():
        raise cursor.damaged()
    return ParsedFile(board)
