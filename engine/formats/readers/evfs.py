"""EVFS, Metasweeper's sets of games: EVF files end to end, each with a name and a length."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..errors import FormatError
from ..fields.cursor import Cursor
from ..limits import MAX_BYTES, MAX_SET_CELLS, MAX_SET_GAMES
from . import evf


def resembles(data: bytes) -> bool:
    cursor = Cursor(data, "EVFS")
    try:
        version, _ = cursor.unpack(">BH")
        size = _next_size(cursor)
    except FormatError:
        return False
    return version == 0 and size <= MAX_BYTES and evf.resembles(cursor.rest()[:size])


def files(data: bytes) -> Iterator[bytes]:
    """Each EVF file in the set, and then an error if the set itself is broken.

    A set over the limits is refused whole, before any game is read.
    """
    games = cells = 0
    with suppress(FormatError):
        for file in islice(_files(data), MAX_SET_GAMES + 1):
            games, cells = games + 1, cells + evf.cells(file)
    if games > MAX_SET_GAMES:
        raise FormatError("too_many_games", limit=MAX_SET_GAMES)
    if cells > MAX_SET_CELLS:
        raise FormatError("too_many_cells", limit=MAX_SET_CELLS)
    return _files(data)


def _files(data: bytes) -> Iterator[bytes]:
    cursor = Cursor(data, "EVFS")
    evf.read_version(cursor, "EVFS", latest=0)
    checksum_size = cursor.number(2)
    while size := _next_size(cursor):
        yield cursor.take(size)
        cursor.take(checksum_size)
        if cursor.at_end():
            return
    raise cursor.damaged()


def _next_size(cursor: Cursor) -> int:
    cursor.string()  # the file's name
    return cursor.number(4)
