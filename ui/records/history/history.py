"""What the current player has done."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from engine.slices import batches
from ui.game.log import Log
from ui.kit.device import Platform
from ui.kit.signal import Signal
from ui.records.attempt import Attempt, readable_attempts
from ui.records.fact_cache import FactCache
from ui.records.finished_game import FinishedGame
from ui.records.history import ledger
from ui.records.merging.handover import Handover
from ui.records.record import Record, readable_records
from ui.storage import keys
from ui.storage.database import UNREADABLE, Facts, overlaps
from ui.storage.players import Player, Players
from ui.storage.store import Store

if TYPE_CHECKING:
    from ui.records.statistics.figures import Statistics

_ABOUT_GAMES = keys.prefixes(lambda kind: kind.listed)
_GAMES_IN_A_WRITE = 200
_GAMES_IN_A_SAMPLE = 200


class Result(NamedTuple):
    """A game that has just ended, with the best time that stood before it."""

    record: Record
    previous_best: int | None = None
    new_best: bool = False


class History:
    """Every method that reads raises StorageError if storage does not answer."""

    def __init__(self, players: Players, handover: Handover, platform: Platform) -> None:
        self._players = players
        self._handover = handover
        self._platform = platform
        # The player has changed, or games were added or deleted from outside the open screen.
        self.changed: Signal[[]] = Signal()
        self.attempts_arrived: Signal[[]] = Signal()
        # What share of some long work is done, or None where that is not known.
        self.progressed: Signal[[float | None]] = Signal()
        self._cache = FactCache(players.store, self.progressed.emit)
        players.changed.connect(self._changed)
        players.switched.connect(lambda *_: self._player_changed())
        handover.progressed.connect(self.progressed.emit)

    @property
    def player(self) -> Player:
        return self._players.current

    async def records(self, mode: str | None = None) -> list[Record]:
        """The finished games, oldest first."""
        cache = await self._settled_cache()
        stored = await (
            cache.folder(keys.record_key(mode, "")) if mode else cache.kind(keys.RECORDS)
        )
        deleted, erased = await _removed_from(cache.store)
        return ledger.listed_records(filter(None, stored.values()), deleted | erased)

    async def statistics(self) -> "Statistics":
        # Imported here to keep start-up short.
        from ui.records.statistics.figures import Statistics

        cache = await self._settled_cache()
        stored, replacements, causes, saves, (deleted, erased) = await asyncio.gather(
            cache.kind(keys.RECORDS),
            cache.kind(keys.REPLACEMENTS),
            self.causes(),
            cache.store.read_long(keys.SAVES),
            _removed_from(cache.store),
        )
        ended = {record_id.partition(".")[0] for record_id in stored} | erased
        abandoned = ledger.abandoned_games(replacements, saves, ended)
        games = ledger.listed_records(filter(None, stored.values()), deleted | erased)
        return Statistics(games, abandoned, causes)

    async def causes(self) -> dict[str, str]:
        """What the solver said of each loss, by its record's id."""
        rows = await (await self._settled_cache()).folder(keys.judgement_key(""))
        return {record_id: cause for record_id, (cause,) in rows.items()}

    async def deleted_ids(self) -> set[str]:
        store = await self.settled()
        return keys.deleted_ids(await store.keys(keys.DELETIONS))

    async def deleted_records(self) -> list[Record]:
        """The games that the player has deleted, as they would be if they were brought back."""
        if not (deleted := await self.deleted_ids()):
            return []
        records = filter(None, (await self._cache.kind(keys.RECORDS)).values())
        return ledger.listed_records(record for record in records if record.game_id in deleted)

    async def sample(self) -> list[Record]:
        """Some of the games, deleted or not. It is quick however many there are."""
        return [*readable_records(await self.player.store.first(keys.RECORDS, _GAMES_IN_A_SAMPLE))]

    async def attempts(self) -> list[Attempt]:
        """The attempts at exercises, oldest first."""
        attempts: list[Attempt] = []
        async for page in (await self.settled()).pages(keys.ATTEMPTS):
            attempts += readable_attempts(page)
        return sorted(attempts, key=lambda attempt: (attempt.at, attempt.key))

    def add_attempt(self, attempt: Attempt) -> None:
        self.player.rescue.write({attempt.key: attempt.to_json()})

    async def log(self, record_id: str) -> Log | None:
        """None if it is missing or damaged."""
        key = keys.log_key(record_id)
        try:
            return Log.from_json((await self.player.store.read(key))[key])
        except UNREADABLE:
            return None

    async def in_full(self, record: Record) -> FinishedGame | None:
        """None if its log is missing or damaged."""
        key = keys.log_key(record.id)
        try:
            return FinishedGame.from_log(record, (await self.player.store.read(key))[key])
        except UNREADABLE:
            return None

    async def result_of(self, record: Record) -> Result:
        if not record.timed:
            return Result(record)
        others = (g for g in await self.records(record.mode) if g.game_id != record.game_id)
        best = min((game.time_ms for game in others if game.timed), default=None)
        return Result(record, best, best is None or record.time_ms < best)

    async def delete(self, *records: Record) -> None:
        """Take games, with every ending that they have, out of the history and the statistics."""
        player, mark = self.player, self._platform.random_bytes(4).hex()
        for some in self._with_progress(records):
            await _keep(player, {keys.deletion_folder(r.game_id) + mark: "" for r in some})

    async def undo_deletion(self, *records: Record) -> bool:
        """Whether any of these games had been deleted."""
        player, undone = self.player, False
        for some in self._with_progress(records):
            stored = await player.store.read_each(keys.deletion_folder(r.game_id) for r in some)
            if deletions := keys.not_undone(stored):
                undone = True
                await _keep(player, keys.undoing(deletions))
        return undone

    async def erase(self, *records: Record) -> None:
        """Remove those of these games that are still deleted for good, on every device."""
        from ui.records.merging.merge import Merger

        merger, deleted = Merger(self.player, self._platform), await self.deleted_ids()
        for some in self._with_progress([r for r in records if r.game_id in deleted]):
            await merger.take({keys.erasure_key(record.game_id): record.mode} for record in some)

    async def settled(self) -> Store:
        """The current player's store, once no games are on their way into it."""
        await self._handover.settled()
        return self._players.store

    async def _settled_cache(self) -> FactCache:
        await self.settled()
        return self._cache

    def _with_progress(self, records: Sequence[Record]) -> Iterable[list[Record]]:
        for number, some in enumerate(batches(records, _GAMES_IN_A_WRITE)):
            yield some
            self.progressed.emit((number * _GAMES_IN_A_WRITE + len(some)) / len(records))

    def _player_changed(self) -> None:
        self._cache = FactCache(self._players.store, self.progressed.emit)
        self.changed.emit()

    def _changed(self, prefix: str) -> None:
        if overlaps(prefix, keys.PACKS):
            self._cache.forget()
        if any(overlaps(prefix, kind) for kind in _ABOUT_GAMES):
            self.changed.emit()
        if overlaps(prefix, keys.ATTEMPTS):
            self.attempts_arrived.emit()


async def _removed_from(store: Store) -> tuple[set[str], set[str]]:
    """The deleted games, and the erased ones, which a tab may have finished since."""
    deleted = keys.deleted_ids(await store.keys(keys.DELETIONS))
    return deleted, {*map(keys.game_of, await store.keys(keys.ERASURES))}


async def _keep(player: Player, facts: Facts) -> None:
    # The write must be seen through even if its caller is cancelled.
    await asyncio.shield(player.rescue.write(facts))
