"""Reading what a player has done, among the facts of everyone who has played on this device."""

from collections import Counter
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, NamedTuple

from ui.game import keys
from ui.game.log import Log
from ui.game.replacements import Replacement
from ui.kit.device import Platform
from ui.kit.signal import Signal
from ui.kit.storage import UNREADABLE, Facts, overlaps
from ui.kit.store import Store
from ui.kit.tasks import in_slices
from ui.records import ledger
from ui.records.attempt import Attempt, readable_attempts
from ui.records.deletions import deleted_by, deletion_folder, standing_deletions
from ui.records.owners import Owners
from ui.records.record import GUEST, Record
from ui.records.rescue import Rescue
from ui.records.shelf import Shelf

if TYPE_CHECKING:
    from ui.records.played import Played

_ABOUT_GAMES = (keys.HANDOVERS, keys.DELETIONS, keys.TRIES, keys.HELPED)
_SOURCES = (keys.RECORDS, keys.HANDOVERS, keys.DELETIONS, keys.TRIES)


class Result(NamedTuple):
    """A game that has just ended, as it counts, with the best time that stood before it."""

    record: Record
    previous_best: int | None = None
    new_best: bool = False


class Career(NamedTuple):
    records: list[Record]
    abandoned: list[Replacement]


class History:
    """Every method that reads raises StorageError if storage does not answer."""

    def __init__(self, store: Store, rescue: Rescue, platform: Platform) -> None:
        self._store = store
        self._rescue = rescue
        self._platform = platform
        self._player = GUEST
        self._shelf = Shelf(store)
        # The player is another, or games have come from elsewhere or been deleted there.
        self.changed: Signal[[]] = Signal()
        self.attempts_arrived: Signal[[]] = Signal()
        # By player and mode. It spares a win from reading all the earlier games.
        self._best_times: dict[tuple[str, str], int | None] = {}
        # Empty, or the owners as last read. It spares each sync from reading every handover.
        self._owners: list[Owners] = []
        store.changed.connect(self._changed)

    @property
    def player(self) -> str:
        return self._player

    @player.setter
    def player(self, player: str) -> None:
        if player != self._player:
            self._player = player
            self.changed.emit()

    async def owners(self) -> Owners:
        if not (held := self._owners):
            held.append(Owners(await self._store.read(keys.HANDOVERS)))
        return held[0]

    async def records(self, mode: str | None = None) -> list[Record]:
        """The player's finished games, oldest first."""
        return await self._records_of(self.player, mode)

    async def deleted_ids(self) -> set[str]:
        player = self.player
        return deleted_by(await self._store.read(keys.DELETIONS), await self.owners(), player)

    async def deleted_records(self) -> list[Record]:
        """The games that the player has deleted, as they would be if they were brought back."""
        player, deleted = self.player, await self.deleted_ids()
        records = await self._shelf.records_at(await self._store.keys(keys.RECORDS), keys.RECORDS)
        facts = await self._store.read(keys.HANDOVERS, keys.TRIES, keys.HELPED)
        wanted = (record for record in records if record.game_id in deleted)
        return ledger.finished_games(wanted, facts, player, self._platform)

    async def sample(self) -> list[Record]:
        """Some of the games on this device, whoever played them. It is quick however many."""
        async for page in self._store.pages(keys.RECORDS):
            return list(ledger.readable_records(page))
        return []

    async def career(self) -> Career:
        """The player's finished games, and those that they gave up."""
        player = self.player
        facts = await self._store.read(keys.REPLACEMENTS, keys.SAVES, *_ABOUT_GAMES)
        ended = await self._store.keys(keys.RECORDS)
        stored = await self._shelf.records_at(ended, keys.RECORDS)
        records = ledger.finished_games(stored, facts, player, self._platform)
        # Of a record, only its key says anything about an abandoned game.
        facts |= dict.fromkeys(ended, "")
        return Career(records, ledger.abandoned_games(facts, player, records))

    async def attempts(self) -> list[Attempt]:
        """The player's attempts at exercises, oldest first."""
        player = self.player
        own = (attempt for owner, attempt in await self._attempts_by_owner() if owner == player)
        return sorted(own, key=lambda attempt: (attempt.at, attempt.key))

    def add_attempt(self, attempt: Attempt) -> None:
        self._rescue.write({attempt.key: attempt.to_json()})

    async def attempts_of_others(self) -> Counter[str]:
        player = self.player
        return Counter(owner for owner, _ in await self._attempts_by_owner() if owner != player)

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
        """The player's finished games on a board that can be had again, oldest first."""
        player, tries = self.player, await self._store.read(f"{keys.TRIES}{board_hash}/")
        games = {key.split("/")[2] for key in tries}
        about = (
            prefix
            for game in games
            for prefix in (keys.record_key(mode, game), deletion_folder(game))
        )
        facts = tries | await self._store.read(keys.HANDOVERS, keys.HELPED + board_hash, *about)
        return ledger.finished_games(ledger.readable_records(facts), facts, player, self._platform)

    async def result_of(self, record: Record) -> Result:
        if not (record.timed or record.day):
            games = (
                await self.games_on(record.board_hash, record.mode)
                if record.kind.repeatable
                else []
            )
            return Result(next((game for game in games if game.ending == record.ending), record))
        had_twice = record.kind.repeatable or await self._store.read(keys.TRIES + record.board_hash)
        best_times, whose = self._best_times, (record.player, record.mode)
        if whose in best_times and not had_twice:
            best = best_times[whose]
        else:
            games = await self._records_of(*whose)
            record = next((game for game in games if game.ending == record.ending), record)
            best = min((g.time_ms for g in games if g.timed and g is not record), default=None)
        new_best = record.timed and (best is None or record.time_ms < best)
        best_times[whose] = record.time_ms if new_best else best
        return Result(record, best, new_best)

    async def games_of_others(self) -> Counter[str]:
        """How many finished games each other player has here that this player has not."""
        player, owners = self.player, await self.owners()
        deleted = set(standing_deletions(await self._store.read(keys.DELETIONS), owners).values())
        counts: Counter[str] = Counter()
        async for records in self._endings():
            held = {(record.ending, owners.of(record.game_id, record.player)) for record in records}
            counts.update(
                owner
                for ending, owner in held
                if (ending, player) not in held and (records[0].game_id, owner) not in deleted
            )
        return counts

    async def handover(self, giver: str, taker: str) -> Facts:
        """The facts that make one player's games and training another's. `accept` stores them."""
        facts = await self._store.read(keys.HANDOVERS, keys.REPLACEMENTS)
        owners = Owners(facts)
        games = {
            record.game_id
            async for records in self._endings()
            for record in records
            if owners.of(record.game_id, record.player) == giver
        }
        for game_id, replacement in ledger.standing_replacements(facts).items():
            if replacement.abandoned and owners.of(game_id, replacement.player) == giver:
                games.add(game_id)
        games |= {each.sitting for owner, each in await self._attempts_by_owner() if owner == giver}
        return owners.handover(giver, taker, sorted(games))

    def accept(self, handover: Facts) -> None:
        self._rescue.write(handover)
        self._best_times, self._owners = {}, []

    def delete(self, *records: Record) -> None:
        """Take games, with every ending that they have, out of the history and the statistics."""
        mark = self._platform.random_bytes(4).hex()
        self._rescue.write({deletion_folder(r.game_id) + mark: r.player for r in records})
        self._best_times = {}

    async def undo_deletion(self, *records: Record) -> bool:
        """Whether any of these games had been deleted."""
        folder = deletion_folder(records[0].game_id) if len(records) == 1 else keys.DELETIONS
        standing = standing_deletions(await self._store.read(folder), await self.owners())
        wanted = {(record.game_id, record.player) for record in records}
        if own := [key for key, deletion in standing.items() if deletion in wanted]:
            self._rescue.write(keys.undoing(own))
            self._best_times = {}
        return bool(own)

    async def _records_of(self, player: str, mode: str | None) -> list[Record]:
        prefix = keys.record_key(mode, "") if mode else keys.RECORDS
        records = await self._shelf.records_at(await self._store.keys(prefix), prefix)
        facts = await self._store.read(*_ABOUT_GAMES)
        return ledger.finished_games(records, facts, player, self._platform)

    async def _attempts_by_owner(self) -> list[tuple[str, Attempt]]:
        facts, owners = await self._store.read(keys.ATTEMPTS), await self.owners()
        return [(owners.of(each.sitting, each.player), each) for each in readable_attempts(facts)]

    async def _endings(self) -> AsyncIterator[list[Record]]:
        """The records of each game in turn. They lie side by side in the store."""
        records: list[Record] = []
        async for page in self._store.pages(keys.RECORDS):
            for record in ledger.readable_records(page):
                if records and record.game_id != records[0].game_id:
                    yield records
                    records = []
                records.append(record)
        if records:
            yield records

    def _changed(self, prefix: str) -> None:
        # Each cache is replaced, so that a read which is under way cannot put old values back.
        if overlaps(prefix, keys.HANDOVERS):
            self._owners = []
        if any(overlaps(prefix, source) for source in _SOURCES):
            self._best_times = {}
            self.changed.emit()
        elif overlaps(prefix, keys.REPLACEMENTS):
            self.changed.emit()
        if overlaps(prefix, keys.ATTEMPTS):
            self.attempts_arrived.emit()
