"""What a player has done, among the facts of everyone who has played on this device."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ui.game import keys
from ui.game.log import Log
from ui.kit.device import Platform
from ui.kit.signal import Signal
from ui.kit.storage import UNREADABLE, Facts, overlaps
from ui.kit.store import Store
from ui.kit.tasks import in_slices
from ui.records.record import GUEST, Record
from ui.records.rescue import Rescue

if TYPE_CHECKING:
    from ui.kit.steps import Steps
    from ui.records.attempt import Attempt
    from ui.records.digest.keeper import Keeper
    from ui.records.owners import Owners
    from ui.records.played import Played
    from ui.records.reader import Reader

T = TypeVar("T")

_SOURCES = (keys.RECORDS, keys.HANDOVERS, keys.DELETIONS, keys.TRIES, keys.REPLACEMENTS)
_GAMES_IN_A_WRITE = 200
_GAMES_IN_A_SAMPLE = 200


class Result(NamedTuple):
    """A game that has just ended, as it counts, with the best time that stood before it."""

    record: Record
    previous_best: int | None = None
    new_best: bool = False


class History:
    """Every method that reads raises StorageError if storage does not answer."""

    def __init__(self, store: Store, rescue: Rescue, platform: Platform) -> None:
        self._store = store
        self._rescue = rescue
        self._platform = platform
        self._player = GUEST
        # The player has changed, or games were added or deleted from outside the open screen.
        self.changed: Signal[[]] = Signal()
        self.attempts_arrived: Signal[[]] = Signal()
        # What share of some long work is done, or None where that is not known.
        self.progressed: Signal[[float | None]] = Signal()
        store.changed.connect(self._changed)

    @property
    def player(self) -> str:
        return self._player

    @player.setter
    def player(self, player: str) -> None:
        if player != self._player:
            self._player = player
            self.changed.emit()

    @cached_property
    def digest(self) -> "Keeper":
        # This and the reader are loaded on first use, to keep start-up short.
        from ui.records.digest.keeper import Keeper

        return Keeper(self._store, self._reader, self._platform)

    @cached_property
    def _reader(self) -> "Reader":
        from ui.records.reader import Reader

        return Reader(self._store, self._platform, self.progressed.emit)

    async def run(self, steps: "Steps[T]") -> T:
        """Do long work on some of its games in slices."""
        return await self._reader.run(steps)

    async def owners(self) -> "Owners":
        return await self._reader.owners()

    async def records(self, mode: str | None = None) -> Sequence[Record]:
        """The player's finished games, oldest first."""
        return await self._reader.games(self.player, mode)

    async def deleted_ids(self) -> set[str]:
        return await self._reader.deleted_ids(self.player)

    async def deleted_records(self) -> list[Record]:
        """The games that the player has deleted, as they would be if they were brought back."""
        return await self._reader.deleted_games(self.player)

    async def sample(self) -> list[Record]:
        """Some of the games on this device, whoever played them. It is quick however many."""
        from ui.records.ledger import readable_records

        return [*readable_records(await self._store.first(keys.RECORDS, _GAMES_IN_A_SAMPLE))]

    async def attempts(self) -> "list[Attempt]":
        """The player's attempts at exercises, oldest first."""
        player = self.player
        own = (each for owner, each in await self._reader.attempts_by_owner() if owner == player)
        return sorted(own, key=lambda attempt: (attempt.at, attempt.key))

    def add_attempt(self, attempt: "Attempt") -> None:
        self._rescue.write({attempt.key: attempt.to_json()})

    async def attempts_of_others(self) -> Counter[str]:
        player, attempts = self.player, await self._reader.attempts_by_owner()
        return Counter(owner for owner, _ in attempts if owner != player)

    async def log(self, record_id: str) -> Log | None:
        """None if it is missing or damaged."""
        key = keys.log_key(record_id)
        try:
            return Log.from_json((await self._store.read(key))[key])
        except UNREADABLE:
            return None

    async def played(self, record: Record) -> "Played | None":
        """None if its log is missing or damaged."""
        from ui.records.played import Played

        key = keys.log_key(record.id)
        try:
            reading = Played.from_log(record, (await self._store.read(key))[key])
            return await in_slices(reading, self._platform)
        except UNREADABLE:
            return None

    async def games_on(self, board_hash: str, mode: str) -> list[Record]:
        """The player's finished games on a board, oldest first."""
        return await self._reader.games_on(board_hash, mode, self.player)

    async def result_of(self, record: Record) -> Result:
        if not (record.timed or record.day):
            if not record.kind.repeatable:
                return Result(record)
            tries = await self._reader.tries_at(record.board_hash, record.mode, self.player)
            return Result(_among(tries, record) or record)
        games = await self.digest.best_and_latest(record.player, record.mode)
        if games is None or not _among(games, record):
            games = await self._reader.games(record.player, record.mode)
        record = _among(games, record) or record
        best = await self._reader.best_time(games, but_for=record)
        return Result(record, best, record.timed and (best is None or record.time_ms < best))

    async def games_of_others(self) -> Counter[str]:
        """How many finished games each other player has here that this player has not."""
        return await self._reader.games_of_others(self.player)

    async def handover(self, giver: str, taker: str) -> Facts:
        """The facts that make one player's games and training another's. `accept` stores them."""
        return await self._reader.handover(giver, taker)

    def accept(self, handover: Facts) -> None:
        self._rescue.write(handover)
        self._reader.note_change(keys.HANDOVERS)

    async def delete(self, *records: Record) -> None:
        """Take games, with every ending that they have, out of the history and the statistics."""
        mark = self._platform.random_bytes(4).hex()
        for start in range(0, len(records), _GAMES_IN_A_WRITE):
            some = records[start : start + _GAMES_IN_A_WRITE]
            await self._store_part({keys.deletion_folder(r.game_id) + mark: r.player for r in some})
            self.progressed.emit((start + len(some)) / len(records))

    async def undo_deletion(self, *records: Record) -> bool:
        """Whether any of these games had been deleted."""
        undone = False
        for start in range(0, len(records), _GAMES_IN_A_WRITE):
            some = records[start : start + _GAMES_IN_A_WRITE]
            if deletions := await self._reader.deletions_of(some):
                undone = True
                await self._store_part(keys.undoing(deletions))
            self.progressed.emit((start + len(some)) / len(records))
        return undone

    async def _store_part(self, facts: Facts) -> None:
        # The write must be seen through even if its caller is cancelled.
        await asyncio.shield(self._rescue.write(facts))

    def _changed(self, prefix: str) -> None:
        if any(overlaps(prefix, source) for source in _SOURCES):
            self.changed.emit()
        if overlaps(prefix, keys.ATTEMPTS):
            self.attempts_arrived.emit()


def _among(games: Sequence[Record], record: Record) -> Record | None:
    """Find this game among the ledger's, searching from the end, where new games are."""
    same_time = (game for game in reversed(games) if game.time_ms == record.time_ms)
    return next((game for game in same_time if game.ending == record.ending), None)
