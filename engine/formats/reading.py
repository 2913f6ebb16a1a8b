"""Telling the formats apart. Few have a signature and names can lie, so both are only hints."""

import re
from collections.abc import Iterator

from ..slices import Slices, as_part, finish
from . import avf, evf, evfs, mbf, mvf, rawvf, rmv
from .errors import FormatError
from .limits import check_size
from .reconstruction import reconstruct
from .replay import Replay

# The formats that can be recognised most reliably come first.
_READERS = {"rmv": rmv, "rawvf": rawvf, "mbf": mbf, "avf": avf, "evf": evf, "mvf": mvf, "abf": mbf}

EXTENSIONS = tuple(sorted([*_READERS, "evfs"]))

# The first line of a JSMinesweeper position: width, height and mines.
_POSITION = re.compile(rb"(?:\xef\xbb\xbf)?\d++x\d++x\d++\s")


def read(data: bytes, name: str = "") -> Replay:
    """The board and game in a file. Raises FormatError, and nothing else, whatever the bytes."""
    data, extension = _checked(data), _extension(name)
    if not _is_set(data, extension):
        return finish(_read_single(data, extension))
    first, *others = evfs.files(data)
    if others:
        raise FormatError("several_games", count=1 + len(others))
    return finish(_read_as(["evf"], first))


def read_all(data: bytes, name: str = "") -> Iterator[Replay | FormatError]:
    """Yield each game of a file, or the error that makes it unreadable. It yields at least once."""
    try:
        yield from map(finish, readings(data, name))
    except FormatError as error:
        yield error


def readings(data: bytes, name: str) -> Iterator[Slices[Replay | FormatError]]:
    """The work of reading each game. It raises FormatError where the file as a whole is broken."""
    data, extension = _checked(data), _extension(name)
    if _is_set(data, extension):
        yield from (_or_error(_read_as(["evf"], file)) for file in evfs.files(data))
    else:
        yield _or_error(_read_single(data, extension))


def _checked(data: bytes) -> bytes:
    check_size(len(data))
    if not data:
        raise FormatError("empty")
    return bytes(data)


def _extension(name: str) -> str:
    return name.rpartition(".")[2].strip().lower()


def _is_set(data: bytes, extension: str) -> bool:
    return evfs.resembles(data) or (extension == "evfs" and not _candidates(data, extension))


def _or_error(reading: Slices[Replay]) -> Slices[Replay | FormatError]:
    try:
        return (yield from reading)
    except FormatError as error:
        return error


def _read_single(data: bytes, extension: str) -> Slices[Replay]:
    if _POSITION.match(data):
        raise FormatError("position_only")
    return (yield from _read_as(_candidates(data, extension), data))


def _read_as(format_names: list[str], data: bytes) -> Slices[Replay]:
    errors = []
    for format_name in format_names:
        try:
            recording = yield from as_part(0, 0.4, _READERS[format_name].parse(data))
        except FormatError as error:
            errors.append(error)
        else:
            return (yield from as_part(0.4, 1, reconstruct(format_name, recording)))
    raise errors[0] if errors else FormatError("unknown_format")


def _candidates(data: bytes, extension: str) -> list[str]:
    """The formats worth trying, likeliest first."""
    alike = [name for name, reader in _READERS.items() if reader.resembles(data)]
    if extension in alike:
        return sorted(alike, key=lambda name: name != extension)
    return [*alike, extension] if extension in _READERS else alike
