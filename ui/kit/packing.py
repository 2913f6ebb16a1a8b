"""Numbers and names as short text, for links and for the store."""

import base64
import json
import zlib
from collections.abc import Sequence
from itertools import accumulate
from operator import sub
from typing import Any

from ui.kit.outside_json import parse_json

# The value of `wbits` for deflate with no header.
_BARE = -15
_MOST_BYTES = 1_000_000


def packed(value: object) -> bytes:
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    return zlib.compress(text.encode(), wbits=_BARE)


def unpacked(data: bytes) -> Any:
    """Raises ValueError if it is damaged, or would grow beyond all reason."""
    try:
        return parse_json(zlib.decompressobj(_BARE).decompress(data, _MOST_BYTES).decode())
    except zlib.error as error:
        raise ValueError("not packed data") from error


def to_text(data: bytes) -> str:
    """Base64 that needs no escaping in an address."""
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def from_text(text: str) -> bytes:
    """Raises ValueError."""
    return base64.urlsafe_b64decode(text + "==")


def steps(values: Sequence[int]) -> list[int]:
    """Each value less the one before. Small numbers pack better."""
    return list(map(sub, values, [0, *values]))


def from_steps(differences: Sequence[int]) -> list[int]:
    return list(accumulate(map(int, differences)))
