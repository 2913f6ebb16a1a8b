"""Reading an upload: gzipped JSON Lines, with one record on each line.

Apart from erasures, the server does not know what records mean, so that a later page can add kinds
of its own.
"""

import json
import re
import zlib
from typing import NamedTuple

from server.errors import ApiError

MOST_RECORDS = 200
GZIP = 31

_MOST_BYTES = 4 * 2**20
# A small body may not unpack into a large one. Logs shrink to about a quarter.
_FREE_BYTES, _MOST_RATIO = 300_000, 16
_KEY = re.compile(r"[a-z]+/[ -~]{1,200}")
# Checked before a line is parsed, as nested lists would take many times their size in memory.
_TEXT = rb'\s*+"(?:[^"\\]++|\\.)*+"\s*+'
_FEW_TEXTS = re.compile(rb"\s*+\{%b:%b(?:,%b:%b){0,7}+\}\s*+" % ((_TEXT,) * 4))


class PackedRecord(NamedTuple):
    """A record is named by its first key. `packed` is its JSON, of `size` bytes, compressed."""

    name: str
    size: int
    packed: bytes


def unpack(body: bytes) -> bytes:
    most = min(_MOST_BYTES, _FREE_BYTES + _MOST_RATIO * len(body))
    unpacker = zlib.decompressobj(GZIP)
    try:
        lines = unpacker.decompress(body, most + 1)
    except zlib.error:
        raise ApiError("invalid_record", "The body must be gzipped JSON Lines.") from None
    if len(lines) > most:
        raise ApiError("too_large", "The body unpacks into too much.")
    if not unpacker.eof or unpacker.unused_data:
        raise ApiError("invalid_record", "The body must be one whole gzip stream.")
    return lines


def read_records(lines: bytes) -> list[PackedRecord]:
    each = lines.strip().split(b"\n", MOST_RECORDS)
    if len(each) > MOST_RECORDS:
        raise ApiError("too_large", f"An upload has at most {MOST_RECORDS} records.")
    return [_read_record(line) for line in each]


def _read_record(line: bytes) -> PackedRecord:
    try:
        record = json.loads(line.decode()) if _FEW_TEXTS.fullmatch(line) else None
    except ValueError:
        record = None
    if record is None or not all(map(_KEY.fullmatch, record)):
        raise ApiError("invalid_record", "A record is an object of 1 to 8 keys, each with a text.")
    return PackedRecord(next(iter(record)), len(line), zlib.compress(line))
