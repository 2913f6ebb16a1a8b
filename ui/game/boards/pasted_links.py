"""A link's own parameters, without what chats, mail and people put in and around it."""

import re
from urllib.parse import parse_qsl

from ui.game.boards.links import LINK_KEYS

_KEYS = (*LINK_KEYS, "screen", "position")
# Mail that was escaped once too often has `&amp;` between parameters.
_NAME = re.compile(r"(?:\?|amp;)*([a-z]+(?:_[a-z]+)*)(?:[\W_]*|\?.*)")
# A fraction stays whole, so that it is refused rather than rounded.
_VALUE = re.compile(r"(?:[\w-]|[.,](?=\d))*", re.ASCII)
_WRAPPED_SEED = re.compile(r"(?:\s*[0-9a-fA-F]){64}(?![0-9a-zA-Z])")
# Base64 can end in a dash or an underscore. After anything else they are punctuation.
_BASE64 = ("race", "board")


def link_parameters(query: str) -> dict[str, str]:
    """Nothing that is missing is made up, so a link that was cut is still refused."""
    pairs, found = parse_qsl(query, keep_blank_values=True), {}
    for place, (written, text) in enumerate(pairs, 1):
        name = _NAME.fullmatch(_unwrapped(written))
        if name and name[1] in _KEYS:
            # A space inside the link was a line break. One at its end comes before other words.
            if place < len(pairs):
                text = _unwrapped(text)
            elif seed := _WRAPPED_SEED.match(text):
                text = _unwrapped(seed[0])
            value = match[0] if (match := _VALUE.match(text.lstrip())) else ""
            found[name[1]] = value if name[1] in _BASE64 else value.rstrip("-_")
    return found


def pairing_code(link: str) -> str | None:
    found = re.search(r"#pair=([\w-]{1,40})", link, re.ASCII)
    return found[1].rstrip("-_") if found else None


def _unwrapped(text: str) -> str:
    return "".join(text.split())
