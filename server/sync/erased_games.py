"""The one kind of record that the server acts on: it removes a game for good."""

import re

ERASURES, DELETIONS = "erased/", "deleted/"

_ABOUT_A_GAME = re.compile(rf"(?:game/[^/]+/|{DELETIONS})([^/.]+)")


def erasure_of(name: str) -> str | None:
    """The name of the record that would erase this one, if any can."""
    about = _ABOUT_A_GAME.match(name)
    return ERASURES + about[1] if about else None
