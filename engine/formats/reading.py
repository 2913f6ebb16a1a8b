"""Telling the formats apart. Few have a signature and names can lie, so both are only hints."""

import re
from collections.abc import Iterator
from contextlib import suppress

from .errors import FormatError
from .fields.player_names import UTF_8, check_encoding
from .limits import check_size
from .readers import avf, evf, evfs, mbf, mvf, rawvf, rmv
from .reconstruction import reconstruct
from .replay import Replay

# The formats that can be recognised most reliably come first.
_READERS = {"rmv": rmv, "rawvf": rawvf, "mbf": mbf, "avf": avf, "evf": evf, "mvf": mvf, "abf": mbf}

EXTENSIONS = tuple(sorted([*_READERS, "evfs"]))

# The first line of a JSMinesweeper position: width, height and mines.
_POSITION = re.compile(rb"(?:\xef\xbb\xbf)?\d++x\d++x\d++\s")


def read(data: bytes, name: str = "", *, encoding: str = UTF_8) -> Replay:
    """The board and game in a file. Raises FormatError, and nothing else, whatever the bytes.

    `encoding` is for the player's name, in the formats that do not say how it is encoded.
    """
    check_encoding(encoding)
    data, extension = _checked(data), _extension(name)
    if not _is_set(data, extension):
        return _read_single(data, extension, encoding)
    first, *others = evfs.files(data)
    if others:
        raise FormatError("several_games", count=1 + len(others))
    return _read_as(["evf"], first)


def read_all(
    data: bytes, name: str = "", *, encoding: str = UTF_8
) -> Iterator[Replay | FormatError]:
    """Yield each game of a file, or the error that makes it unreadable. It yields at least once."""
    check_encoding(encoding)
    try:
        data, extension = _checked(data), _extension(name)
        if _is_set(data, extension):
            yield from map(_game_of_a_set, evfs.files(data))
        else:
            yield _read_single(data, extension, encoding)
    except FormatError as error:
        yield error


def games_in_set(data: bytes, name: str = "") -> int:
    """How many of the things that `read_all` yields are games of a set, readable or not.

    An error after those is about the file as a whole. For a file that is no set, this is 0.
    """
    count = 0
    with suppress(FormatError):
        if _is_set(data := _checked(data), _extension(name)):
            for _ in evfs.files(data):
                count += 1
    return count


def _checked(data: bytes) -> bytes:
    check_size(len(data))
    if not data:
        raise FormatError("empty")
    return bytes(data)


def _extension(name: str) -> str:
    return name.rpartition(".")[2].strip().lower()


def _is_set(data: bytes, extension: str) -> bool:
    return evfs.resembles(data) or (extension == "evfs" and not _candidates(data, extension))


def _game_of_a_set(data: bytes) -> Replay | FormatError:
    try:
        return _read_as(["evf"], data)
    except FormatError as error:
        return error


def _read_single(data: bytes, extension: str, encoding: str) -> Replay:
    if _POSITION.match(data):
        raise FormatError("position_only")
    return _read_as(_candidates(data, extension), data, encoding)


def _read_as(format_names: list[str], data: bytes, encoding: str = UTF_8) -> Replay:
    errors = []
    for format_name in format_names:
        try:
            parsed = _READERS[format_name].parse(data)
        except FormatError as error:
            errors.append(error)
        else:
            return reconstruct(format_name, parsed, encoding)
    raise errors[0] if errors else FormatError("unknown_format")


def _candidates(data: bytes, extension: str) -> list[str]:
    """The formats worth trying, likeliest first."""
    alike = [name for name, reader in _READERS.items() if reader.resembles(data)]
    if extension in alike:
        return sorted(alike, key=lambda name: name != extension)
    return [*alike, extension] if extension in _READERS else alike
