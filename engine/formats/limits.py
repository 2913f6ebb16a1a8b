"""Bounds on the memory and time that one file can take."""

from .errors import FormatError

_MAX_MEGABYTES = 8
# EVF counts milliseconds in 32 bits, so a longer game could not be written.
_MAX_DAYS = 49
_DAY_MS = 24 * 60 * 60 * 1000

MAX_BYTES = _MAX_MEGABYTES << 20
MAX_EVENTS = 500_000
MAX_MOVES = 100_000

MAX_SET_GAMES = 10_000
# A board takes a bit for each cell in a file, but far more to measure and to list.
MAX_SET_CELLS = 2_000_000

# There is room for the largest board as a table, with a ruled line under every row.
MAX_POSITION_CHARACTERS = 1_000_000
MAX_POSITION_LINES = 2000


def check_size(size: int) -> None:
    """Refuse a file by its length in bytes, so that a caller need not load it."""
    if size > MAX_BYTES:
        raise FormatError("too_large", limit=_MAX_MEGABYTES)


def check_duration(time_ms: int) -> None:
    if time_ms > _MAX_DAYS * _DAY_MS:
        raise FormatError("too_long", limit=_MAX_DAYS)
