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


class Adoption:
    """A guest's games can be adopted, and so can those of an account that `is_gone`.

    On a site without accounts there is nobody to ask, and any game can. Raises StorageError.
    """

    def __init__(self, history: History, is_gone: Callable[[str], Awaitable[bool]] | None) -> None:
        self._history = history
        self._is_gone = is_gone

    async def unseen(self) -> Unseen:
        counts = await self._history.games_of_others()
        adoptable = sum(counts[owner] for owner in await self._free(counts))
        return Unseen(adoptable, counts.total() - adoptable)

    async def adopt(self) -> None:
        history, player = self._history, self._history.player
        for owner in await self._free(await history.games_of_others()):
            history.accept(await history.handover(owner, player))

    async def _free(self, counts: Counter[str]) -> list[str]:
        is_gone = self._is_gone
        return [owner for owner in counts if owner == GUEST or not is_gone or await is_gone(owner)]
