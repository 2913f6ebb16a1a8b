"""What moderators have decided about the player's times since their verdicts were given."""

from contextlib import suppress

from ui.online.account import Account
from ui.online.api import ApiError
from ui.online.outbox import Outbox
from ui.online.verdicts import time_status
from ui.storage.database import StorageError

_MOST_ASKED = 50


class Decisions:
    def __init__(self, account: Account, outbox: Outbox) -> None:
        self._account = account
        self._outbox = outbox

    async def check(self, *, held_only: bool = False) -> None:
        """Bring the answers up to date, if the server can be reached."""
        if not self._account.active:
            return
        with suppress(ApiError, StorageError):
            known = {a["id"]: time_status(a) for a in await self._outbox.own_answers()}
            asked = [
                game_id
                for game_id, status in known.items()
                if status == "held" or (status and not held_only)
            ][-_MOST_ASKED:]
            if asked:
                reply = await self._account.call("GET", f"me/times?id={'&id='.join(asked)}")
                for game_id, status in reply.get("statuses", {}).items():
                    if status != known.get(game_id):
                        await self._outbox.note_decision(game_id, status)
