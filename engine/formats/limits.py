"""Bounds on the memory and time that one file can take."""

from .errors import FormatError

_MAX_MEGABYTES = 8

MAX_BYTES = _MAX_MEGABYTES << 20
MAX_EVENTS = 500_000
MAX_MOVES = 100_000


def check_size(size: int) -> None:
    """Refuse a file by its length in bytes, so that a caller need not load it."""
    if size > MAX_BYTES:
        raise FormatError("too_large", limit=_MAX_MEGABYTES)
