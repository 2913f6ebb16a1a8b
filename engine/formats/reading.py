"""Telling the formats apart. Few have a signature and names can lie, so both are only hints."""

import re

from . import avf, evf, mbf, rawvf, rmv
from .errors import FormatError
from .limits import check_size
from .reconstruction import reconstruct
from .replay import Replay

# The formats whose looks are least likely to mislead come first.
_READERS = {"rmv": rmv, "rawvf": rawvf, "mbf": mbf, "avf": avf, "evf": evf, "abf": mbf}

EXTENSIONS = tuple(sorted(_READERS))

# The first line of a JSMinesweeper position: width, height and mines.
_POSITION = re.compile(rb"(?:\xef\xbb\xbf)?\d++x\d++x\d++\s")


def read(data: bytes, name: str = "") -> Replay:
    """The board and game in a file. Raises FormatError, and nothing else, whatever the bytes."""
    check_size(len(data))
    if not data:
        raise FormatError("empty")
    data = bytes(data)
    if _POSITION.match(data):
        raise FormatError("position_only")
    errors = []
    for format_name in _candidates(data, extension=name.rpartition(".")[2].strip().lower()):
        try:
            recording = _READERS[format_name].parse(data)
        except FormatError as error:
            errors.append(error)
        else:
            return reconstruct(format_name, recording)
    raise errors[0] if errors else FormatError("unknown_format")


def _candidates(data: bytes, extension: str) -> list[str]:
    """The formats worth trying, likeliest first."""
    alike = [name for name, reader in _READERS.items() if reader.resembles(data)]
    if extension in alike:
        return sorted(alike, key=lambda name: name != extension)
    return [*alike, extension] if extension in _READERS else alike
