"""Games on this device that the player cannot see, and making them the player's own."""

from collections import Counter
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ui.records.history import History
from ui.records.record import GUEST


class Unseen(NamedTuple):
    """`locked` games are an account's, and show when it is signed in."""

    adoptable: int = 0
    locked: int = 0
    # Attempts at exercises that can be adopted with the games.
    attempts: int = 0


class Adoption:
    """A guest's games can be adopted, and so can those of an account that `is_gone`.

    On a site without accounts there is nobody to ask, and any game can. Raises StorageError.
    """

    def __init__(self, history: History, is_gone: Callable[[str], Awaitable[bool]] | None) -> None:
        self.history = history
        self._is_gone = is_gone

    async def unseen(self) -> Unseen:
        games, attempts = await self._of_others()
        free = await self._free(games + attempts)
        adoptable = sum(games[owner] for owner in free)
        return Unseen(adoptable, games.total() - adoptable, sum(attempts[owner] for owner in free))

    async def adopt(self) -> None:
        history, player = self.history, self.history.player
        games, attempts = await self._of_others()
        for owner in await self._free(games + attempts):
            history.accept(await history.handover(owner, player))

    async def _of_others(self) -> tuple[Counter[str], Counter[str]]:
        return await self.history.games_of_others(), await self.history.attempts_of_others()

    async def _free(self, counts: Counter[str]) -> list[str]:
        is_gone = self._is_gone
        return [owner for owner in counts if owner == GUEST or not is_gone or await is_gone(owner)]
