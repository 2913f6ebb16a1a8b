"""Sends the facts that some marks name, in batches as large as will get through."""

from contextlib import suppress
from itertools import islice

from ui.game.saves.replacements import Replacement
from ui.online.api import ApiError
from ui.online.sync.pace import Pace
from ui.online.sync.server_copy import ServerCopy
from ui.records.merging.bundles import bundles_of
from ui.storage import keys
from ui.storage.database import UNREADABLE, Facts
from ui.storage.store import Store

# About a quarter of this goes over the network.
_BATCH_CHARACTERS = 250_000
_FIRST_BATCH = 16
_UNFIT = ("too_large", "invalid_record")


class Sender:
    def __init__(self, store: Store, copy: ServerCopy, pace: Pace) -> None:
        self._store = store
        self._copy = copy
        self._pace = pace
        self._batch = _FIRST_BATCH
        # The server had no room for the last record that it was offered.
        self.full = False

    @property
    def batch(self) -> int:
        """How many marks it will take next."""
        return min(self._batch, self._pace.records)

    async def send_first(self, offered: Facts) -> Facts:
        """Send one batch, and return its marks. There are none if the server is full."""
        while marks := dict(islice(offered.items(), self.batch)):
            sent, bundles = _within_size(marks, await self._bundles([*marks.values()]))
            try:
                await self._send(bundles)
            except ApiError as error:
                self._batch = max(1, len(sent) // 2)
                if error.code not in (*_UNFIT, "sync_full"):
                    raise
                if len(bundles) > 1:
                    continue
                self.full = True
                return {}
            cut_short = len(sent) < len(marks)
            self._batch = len(sent) if cut_short else max(self._batch, 2 * len(sent))
            return sent
        return {}

    async def _bundles(self, wanted: list[str]) -> dict[str, Facts]:
        """By key, those that are still stored and of use on another device."""
        stored = await self._store.read_each(key.removesuffix(keys.UNDONE) for key in wanted)
        facts = {key: stored[key] for key in wanted if key in stored and _travels(key, stored)}
        return dict(zip(facts, await bundles_of(self._store, facts), strict=True))

    async def _send(self, bundles: list[Facts]) -> None:
        if not bundles:
            return
        try:
            await self._copy.add(bundles)
            self.full = False
        except ApiError as error:
            if len(bundles) > 1 or error.code not in _UNFIT:
                raise
            # A record that the server will never accept must not block the rest. A game can be sent
            # without its log.
            [bundle] = bundles
            lighter = {key: text for key, text in bundle.items() if not key.startswith(keys.LOGS)}
            if lighter != bundle:
                await self._send([lighter])


def _travels(key: str, stored: Facts) -> bool:
    """A replacement matters elsewhere only if it abandoned its game."""
    if not key.startswith(keys.REPLACEMENTS):
        return True
    with suppress(*UNREADABLE):
        return Replacement.from_json(stored[key.removesuffix(keys.UNDONE)]).abandoned
    return False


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
