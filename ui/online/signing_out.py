"""What an account has on this device alone, and signing out with or without its games."""

from typing import NamedTuple

from ui.online.account import Account
from ui.online.outbox import Outbox
from ui.online.sync.schedule import Sync
from ui.records.adoption import games_in_progress
from ui.records.handover import Handover
from ui.storage import journal, keys
from ui.storage.players import Players


class Unsent(NamedTuple):
    games: int = 0
    attempts: int = 0
    in_progress: int = 0
    # Deletions and erasures, and their undoing.
    changes: int = 0
    # Ranked results, which the outbox sends whoever is signed in.
    results: int = 0

    @property
    def is_at_stake(self) -> bool:
        """Whether removing the games from this device would lose anything."""
        return any(self._replace(results=0))


class SigningOut:
    def __init__(
        self, account: Account, players: Players, handover: Handover, sync: Sync, outbox: Outbox
    ) -> None:
        self._account = account
        self._player = players.current
        self._handover = handover
        self._sync = sync
        self._outbox = outbox

    async def unsent(self) -> Unsent:
        """Raises StorageError."""
        await self._handover.settled()
        store = self._player.store
        # With sync off the server has nothing, whatever was once sent.
        queues = ("",) if self._sync.switched_off else (journal.FRESH, journal.BACKLOG)

        async def waiting(*kinds: str) -> set[str]:
            folders = [(queue, queue + kind) for queue in queues for kind in kinds]
            return {k.removeprefix(q) for q, folder in folders for k in await store.keys(folder)}

        return Unsent(
            games=len({*map(keys.game_of, await waiting(keys.RECORDS))}),
            attempts=len(await waiting(keys.ATTEMPTS)),
            in_progress=len(await games_in_progress(store)),
            changes=0
            if self._sync.switched_off
            else len(await waiting(keys.DELETIONS, keys.ERASURES)),
            results=len(self._outbox.waiting),
        )

    def sign_out(self, *, remove_games: bool) -> None:
        if self._account.player == self._player.id:
            self._account.sign_out()
            if remove_games and self._player.is_synced:
                self._player.remove_everything()
