"""The outbox as Python sees it. Storing, sending and retrying are in ui/static/outbox."""

from collections.abc import Awaitable, Mapping
from typing import Any, Protocol

from ui.game.play import Play
from ui.kit.storage import compact_json
from ui.online.api import Api

Entry = Mapping[str, Any]


class Outbox(Protocol):
    def add(self, entry: Entry) -> Awaitable[bool]:
        """Store a result and have it sent. It starts at once, and says whether it is on disk."""


def result_address(api: Api, game_id: str) -> str:
    return api.address(f"ranked/{game_id}/result")


def entry_for(play: Play, api: Api, ended: int) -> Entry:
    assert play.ticket is not None
    moves = [move._asdict() for move in play.moves]
    return {
        "id": play.ticket.game_id,
        "url": result_address(api, play.ticket.game_id),
        "ticket": play.ticket.token,
        "body": compact_json({"moves": moves, "input": play.device}),
        # For showing the entry, never sent.
        "game": {
            "mode": play.setup.mode,
            "won": play.status == "won",
            "time_ms": play.moves[-1].t,
            "ended": ended,
        },
    }
