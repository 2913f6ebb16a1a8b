"""Sends the facts that a queue has marks for, in batches as large as will get through."""

from ui.game import keys
from ui.kit.storage import Facts
from ui.kit.store import Store
from ui.online.api import ApiError
from ui.online.sync.pace import Pace
from ui.online.sync.server_copy import ServerCopy
from ui.records.travel import TravellingFacts

# About a quarter of this goes over the network.
_BATCH_CHARACTERS = 250_000
_FIRST_BATCH = 16
_UNFIT = ("too_large", "invalid_record")


class Sender:
    def __init__(self, store: Store, own: TravellingFacts, copy: ServerCopy, pace: Pace) -> None:
        self._store = store
        self._own = own
        self._copy = copy
        self._pace = pace
        self._batch = _FIRST_BATCH
        # The server had no room for the last record that it was offered.
        self.full = False

    async def send_some(self, queue: str) -> Facts:
        """The marks that were dealt with: none if the queue is empty or the server is full."""
        while marks := await self._store.first(queue, min(self._batch, self._pace.records)):
            marks, bundles = _within_size(marks, await self._own.bundles(marks.values()))
            try:
                await self._send(bundles)
            except ApiError as error:
                self._batch = max(1, len(marks) // 2)
                if error.code not in (*_UNFIT, "sync_full"):
                    raise
                if len(bundles) > 1:
                    continue
                self.full = True
                return {}
            self._batch = max(self._batch, 2 * len(marks))
            return marks
        return {}

    async def _send(self, bundles: list[Facts]) -> None:
        if not bundles:
            return
        try:
            await self._copy.add(bundles)
            self.full = False
        except ApiError as error:
            if len(bundles) > 1 or error.code not in _UNFIT:
                raise
            # One that can never be taken must not hold up the rest. A game can go without its log.
            [bundle] = bundles
            lighter = {key: text for key, text in bundle.items() if not key.startswith(keys.LOGS)}
            if lighter != bundle:
                await self._send([lighter])


def _within_size(marks: Facts, bundles: dict[str, Facts]) -> tuple[Facts, list[Facts]]:
    """The first marks whose bundles fit in a batch, and those bundles. One always fits."""
    kept: Facts = {}
    size = 0
    for mark, key in marks.items():
        size += sum(map(len, bundles.get(key, {}).values()))
        if kept and size > _BATCH_CHARACTERS:
            break
        kept[mark] = key
    return kept, [bundles[key] for key in kept.values() if key in bundles]
