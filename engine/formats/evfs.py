"""EVFS, Metasweeper's sets of games: EVF files end to end, each with a name and a length."""

from collections.abc import Iterator

from . import evf
from .cursor import Cursor
from .errors import FormatError
from .limits import MAX_BYTES


def resembles(data: bytes) -> bool:
    cursor = Cursor(data, "EVFS")
    try:
        version, _ = cursor.unpack(">BH")
        size = _next_size(cursor)
    except FormatError:
        return False
    return version == 0 and size <= MAX_BYTES and evf.resembles(cursor.rest()[:size])


def files(data: bytes) -> Iterator[bytes]:
    """Yield each EVF file in the set, and then an error if the set itself is broken."""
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
