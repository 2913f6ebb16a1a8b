"""Keeps the stored digest, and gives statistics that take in every fact.

Whatever this release writes leaves a mark, so the digest and the marks tell the whole story and are
quick to read. An earlier release leaves none. Its facts are found by counting the stored keys,
which costs the page no work but takes time, so a page counts once and then listens for changes.
"""

import asyncio
from typing import NamedTuple

from ui.game import keys
from ui.kit.device import TimeSource
from ui.kit.storage import overlaps
from ui.kit.store import Store
from ui.records import ledger
from ui.records.digest import folding
from ui.records.digest.batch import Batch, read_everything, read_recent, read_saves
from ui.records.digest.digest import KEY, Digest
from ui.records.journal import DIGESTED, RECENT, marks
from ui.records.reader import Reader
from ui.records.record import OWN, Record

# With more marks than this, the older of their facts are taken in.
_ENOUGH_MARKS = 30
# With this many, all the facts are read instead.
_MOST_MARKS = 300
_MOST_COUNTS = 3


class _Stored(NamedTuple):
    digest: Digest
    marked: list[str]
    # False if there is no digest, and an empty one stands in for it.
    found: bool


class Keeper:
    """Every method raises StorageError if storage does not answer."""

    def __init__(self, store: Store, reader: Reader, time: TimeSource) -> None:
        self._store = store
        self._reader = reader
        self._time = time
        self._writing, self._counting = asyncio.Lock(), asyncio.Lock()
        # Empty until a count is done, then whether it found every fact digested or marked. A change
        # replaces the list, so that a count which is under way cannot store a stale result.
        self._counted: list[bool] = []
        store.changed.connect(self._changed)

    async def figures(self, player: str) -> Digest:
        """The statistics. They may lack unmarked facts until `misses_facts` has been called."""
        async with self._writing:
            stored = await self._read(player)
            is_trusted = stored and stored.found and self._counted != [False]
            if stored and (is_trusted or await self._is_whole(stored)):
                return await self._extend(stored) or await self._rebuild(player)
            return await self._rebuild(player)

    async def misses_facts(self, player: str) -> bool:
        """Count the facts again. If some are missed, the next `figures` reads them all."""
        stored = await self._read(player)
        return stored is not None and not await self._is_whole(stored, again=True)

    async def afresh(self, player: str) -> Digest:
        async with self._writing:
            return await self._rebuild(player)

    async def best_and_latest(self, player: str, mode: str) -> list[Record] | None:
        """The games with the best times, and the latest ones. None if they are not known."""
        if not (checked := await self._checked(player)):
            return None
        stored, batch = checked
        records = [*filter(None, batch.records.values())]
        steps = ledger.finished_games(records, batch.facts, batch.owners, player, self._time)
        latest = (game for game in await self._reader.run(steps) if game.mode == mode)
        return [*stored.digest.summary(OWN, mode).best, *latest]

    async def is_up_to_date(self, player: str) -> bool:
        """False if `figures` has work to do that would make later readings quicker."""
        checked = await self._checked(player)
        return checked is not None and len(checked[0].marked) <= _ENOUGH_MARKS

    async def _read(self, player: str) -> _Stored | None:
        """None if what is stored is of no use to this player."""
        facts = await self._store.first(keys.DIGEST, _MOST_MARKS)
        digest = Digest.from_text(facts[KEY]) if KEY in facts else Digest(player)
        if digest is None or digest.player != player or len(facts) == _MOST_MARKS:
            return None
        if any(self._time.day_of(at).isoformat() != day for at, day in digest.dates):
            return None
        marked = [key[len(RECENT) : -1] for key in facts if key.startswith(RECENT)]
        return _Stored(digest, marked, KEY in facts)

    async def _checked(self, player: str) -> tuple[_Stored, Batch] | None:
        stored = await self._read(player)
        if stored is None or not await self._is_whole(stored):
            return None
        batch = await read_recent(self._store, self._reader, stored.digest, stored.marked)
        return batch and (stored, batch)

    async def _is_whole(self, stored: _Stored, *, again: bool = False) -> bool:
        async with self._counting:
            counted = self._counted
            if again or not (counted and stored.found):
                counted[:] = [await self._count(stored)]
            return counted[0]

    async def _count(self, stored: _Stored) -> bool:
        for _ in range(_MOST_COUNTS):
            expected = _expected_counts(stored)
            if {prefix: await self._store.count(prefix) for prefix in DIGESTED} == expected:
                return True
            # A game may have ended while they were being counted.
            again = await self._read(stored.digest.player)
            if again is None or _expected_counts(again) == expected:
                break
            stored = again
        return False

    async def _extend(self, stored: _Stored) -> Digest | None:
        """Add the recent facts. None if they or the saves change what is already in the digest."""
        (digest, marked, _), run = stored, self._reader.run
        if not (batch := await read_recent(self._store, self._reader, digest, marked)):
            return None
        saves = await read_saves(self._store)
        if (await run(ledger.outgrown_replacements(saves))) - {*marked} != {*digest.outgrown}:
            return None
        batch = batch._replace(facts=saves | batch.facts)
        turns = await run(folding.turns_in(batch, digest.player, self._time))
        folding.add_judgements(digest, batch.facts)
        if len(marked) > _ENOUGH_MARKS:
            left, turns = await run(folding.take_in_older(digest, batch, turns, self._time.wall()))
            if taken := {*marked} - {*left}:
                await self._store.write_cache({KEY: digest.to_text()}, marks(RECENT, taken))
        await run(folding.add_turns(digest, turns, batch))
        return digest

    async def _rebuild(self, player: str) -> Digest:
        digest, run = Digest(player), self._reader.run
        # The marks go first, so that a fact which is stored during the reading keeps its own.
        cleared = await self._store.write_cache({}, [keys.DIGESTS])
        batch = await read_everything(self._store, self._reader)
        digest.handovers = await run(folding.handover_ranges(batch.facts))
        turns = await run(folding.turns_in(batch, player, self._time))
        left, turns = await run(folding.take_in_older(digest, batch, turns, self._time.wall()))
        if cleared:
            await self._store.write_cache({KEY: digest.to_text(), **marks(RECENT, left)})
        self._counted = []
        await run(folding.add_turns(digest, turns, batch))
        return digest

    def _changed(self, prefix: str) -> None:
        if any(overlaps(prefix, source) for source in (*DIGESTED, keys.DIGEST)):
            self._counted = []


def _expected_counts(stored: _Stored) -> dict[str, int]:
    return {
        prefix: count + sum(key.startswith(prefix) for key in stored.marked)
        for prefix, count in stored.digest.counts.items()
    }
