"""Games on this device that the player cannot see, and making them the player's own."""

from typing import NamedTuple

from ui.records.history import History
from ui.records.record import GUEST


class Unseen(NamedTuple):
    """`locked` games are an account's, and show when it is signed in."""

    adoptable: int = 0
    locked: int = 0


class Adoption:
    """Reading raises StorageError. A site without accounts lets a guest adopt any game."""

    def __init__(self, history: History, has_accounts: bool) -> None:
        self._history = history
        self._has_accounts = has_accounts

    @property
    def possible(self) -> bool:
        """Whether there is anyone whose games this player could adopt."""
        return self._history.player != GUEST or not self._has_accounts

    async def unseen(self) -> Unseen:
        counts = await self._history.games_of_others()
        adoptable = sum(count for owner, count in counts.items() if self._may_take_from(owner))
        return Unseen(adoptable, counts.total() - adoptable)

    async def adopt(self) -> None:
        history, player = self._history, self._history.player
        for owner in filter(self._may_take_from, await history.games_of_others()):
            history.accept(await history.handover(owner, player))

    def _may_take_from(self, owner: str) -> bool:
        return owner == GUEST or not self._has_accounts
