"""A ranked game's result, from its last move until the outbox has it on disk.

It is stored in the same write as its game, so there is no moment at which a crash could lose it.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from ui.game.play import Play
from ui.kit.dates import checked_time
from ui.storage import keys
from ui.storage.database import UNREADABLE, Facts, compact_json

# A waiting result or an answer. Their fields are in docs/storage.md.
Entry = Mapping[str, Any]

_FIELDS = ("id", "ticket", "body", "game")
_GAME_FIELDS = {"mode": str, "won": bool, "time_ms": int, "ended": int}


def entry_for(play: Play, ended: int) -> Entry:
    assert play.ticket is not None
    moves = [move._asdict() for move in play.moves]
    return {
        "id": play.ticket.game_id,
        "ticket": play.ticket.token,
        "body": compact_json({"moves": moves, "input": play.device}),
        # For showing the entry, never sent.
        "game": {
            "mode": play.setup.mode,
            "won": play.status == "won",
            "time_ms": play.moves[-1].t,
            "ended": ended,
            "player": play.ticket.player,
        },
    }


def unsent_key(entry: Entry) -> str:
    return f"{keys.UNSENT}{entry['id']}/result"


def as_unsent(entry: Entry) -> Facts:
    return {unsent_key(entry): compact_json({name: entry[name] for name in _FIELDS})}


def read_unsent(text: str) -> Entry | None:
    """None unless it is safe to send: it may be from a file, and its id goes into an address."""
    try:
        stored = json.loads(text)
        entry = {name: stored[name] for name in _FIELDS}
        plain = all(re.fullmatch(r"\w[\w.-]*", entry[name], re.ASCII) for name in ("id", "ticket"))
        shown = all(isinstance(entry["game"][name], kind) for name, kind in _GAME_FIELDS.items())
        checked_time(entry["game"]["ended"])
        checked_time(entry["game"]["time_ms"])
    except UNREADABLE:
        return None
    return entry if plain and shown and isinstance(entry["body"], str) else None
