"""JSON from a file, a link or a server. Parsing very deep JSON kills the browser's interpreter."""

import json
from typing import Any

# The log of the longest replay file that can be imported is within each of these.
MOST_CHARACTERS = 12_000_000
MOST_ITEMS = 2_000_000
MOST_DEPTH = 16

_ONE_KIND_OF_BRACKET = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def check_json(text: str) -> None:
    """Raises ValueError unless it is within the limits, and its quotes and brackets are paired."""
    if len(text) > MOST_CHARACTERS or max(map(text.count, ',"[')) > MOST_ITEMS:
        raise ValueError("too much JSON")
    pieces = text.replace("\\\\", "").replace('\\"', "").split('"')
    outside_strings = "".join(pieces[::2]).encode()
    brackets = outside_strings.translate(_ONE_KIND_OF_BRACKET, _NOT_BRACKETS)
    for _ in range(MOST_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if brackets or len(pieces) % 2 == 0:
        raise ValueError("JSON that is too deep, or cut off")


def parse_json(text: str) -> Any:
    """Raises ValueError."""
    check_json(text)
    return json.loads(text)
