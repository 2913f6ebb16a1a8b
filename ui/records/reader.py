"""The readings that go through a whole history. Each lets the page take input as it works."""

import gc
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from itertools import chain
from operator import attrgetter
from typing import NamedTuple, TypeVar

from ui.game import keys
from ui.kit.device import TimeSource
from ui.kit.steps import Steps, filtered, in_parts, ordered
from ui.kit.storage import Facts, compact_json, overlaps
from ui.kit.store import Store
from ui.kit.tasks import in_slices
from ui.records import ledger
from ui.records.attempt import Attempt, readable_attempts
from ui.records.deletions import deleted_by, standing_deletions
from ui.records.owners import GAMES_IN_A_HANDOVER, Owners
from ui.records.record import Record
from ui.records.shelf import Records, Shelf

T = TypeVar("T")

_ABOUT_GAMES = (keys.DELETIONS, keys.TRIES, keys.HELPED)
_SOURCES = (keys.RECORDS, keys.HANDOVERS, *_ABOUT_GAMES)
_HANDOVERS_IN_A_PAGE = 40
_MOST_SEARCHED_FOR = 40
_RECORDS_IN_A_SEARCH = 500
_TOO_MANY_TO_COLLECT = 5000


class _Listed(NamedTuple):
    # Facts are only ever added, so the same numbers of them mean the same facts.
    basis: tuple[str, list[int]]
    games: list[Record]


class _Kept:
    """What has been read. It is replaced whole, so a read under way cannot put old values back."""

    handovers: Facts | None = None
    owners: Owners | None = None


class Reader:
    """`report` is told what share of a long reading is done, or None where that is not known.

    Every method that reads raises StorageError.
    """

    def __init__(
        self, store: Store, time: TimeSource, report: Callable[[float | None], object]
    ) -> None:
        self._store = store
        self._time = time
        self._report = report
        self.shelf = Shelf(store, self._slice_ended)
        self._kept = _Kept()
        self._listed: list[_Listed] = []
        store.changed.connect(self.note_change)

    def note_change(self, prefix: str) -> None:
        if overlaps(prefix, keys.HANDOVERS):
            self._kept = _Kept()
        if any(overlaps(prefix, source) for source in _SOURCES):
            self._listed = []

    async def run(self, steps: Steps[T]) -> T:
        return await in_slices(steps, self._time, self._slice_ended)

    async def handovers(self) -> Facts:
        kept = self._kept
        if kept.handovers is None:
            kept.handovers = await self._store.read_long(keys.HANDOVERS, size=_HANDOVERS_IN_A_PAGE)
        return kept.handovers

    async def owners(self) -> Owners:
        kept = self._kept
        if kept.owners is None:
            kept.owners = await self.run(_owners_from(await self.handovers()))
        return kept.owners

    async def owners_of(self, game_ids: Collection[str]) -> Owners:
        """Owners that are right about these games. It is quicker than `owners` for a few."""
        if self._kept.owners or len(game_ids) > _MOST_SEARCHED_FOR:
            return await self.owners()
        names, handovers = [*map(compact_json, game_ids)], await self.handovers()
        return await self.run(_owners_from(handovers, lambda text: any(n in text for n in names)))

    async def games(self, player: str, mode: str | None) -> list[Record]:
        """Oldest first. The list may be one that was given before, so it must not be changed."""
        if mode:
            return await self._games_under(keys.record_key(mode, ""), player)
        listed, basis = self._listed, (player, [await self._store.count(p) for p in _SOURCES])
        if listed and listed[0].basis == basis:
            return listed[0].games
        games = await self._games_under(keys.RECORDS, player)
        listed[:] = [_Listed(basis, games)]
        return games

    async def best_time(self, games: Iterable[Record], but_for: Record) -> int | None:
        timed = await self.run(filtered(lambda game: game.timed and game is not but_for, games))
        return min(map(attrgetter("time_ms"), timed), default=None)

    async def deleted_ids(self, player: str) -> set[str]:
        if not (facts := await self._store.read_long(keys.DELETIONS)):
            return set()
        return await self.run(deleted_by(facts, await self.owners(), player))

    async def deleted_games(self, player: str) -> list[Record]:
        deleted, stored = await self.deleted_ids(player), await self.shelf.records(keys.RECORDS)
        wanted = await self.run(filtered(lambda r: r and r.game_id in deleted, stored.values()))
        facts = await self._store.read_long(keys.TRIES, keys.HELPED)
        return await self._finished([*filter(None, wanted)], facts, await self.owners(), player)

    async def deletions_of(self, records: Collection[Record]) -> list[str]:
        """The keys of the deletions that keep these games out of their players' histories."""
        games = {record.game_id for record in records}
        facts = await self._store.read_each(map(keys.deletion_folder, games))
        standing = await self.run(standing_deletions(facts, await self.owners()))
        wanted = {(record.game_id, record.player) for record in records}
        return [key for key, deletion in standing.items() if deletion in wanted]

    async def tries_at(self, board_hash: str, mode: str, player: str) -> list[Record]:
        """The finished games that left a mark when they began on this board."""
        tries = await self._store.read(f"{keys.TRIES}{board_hash}/")
        facts = await self._store.read_each({keys.record_key(mode, keys.game_of(k)) for k in tries})
        return await self._on_board([*ledger.readable_records(facts)], board_hash, player)

    async def games_on(self, board_hash: str, mode: str, player: str) -> list[Record]:
        """A random board leaves no mark, so this searches the text of every record of the mode."""
        found: Facts = {}
        async for page in self._store.pages(keys.record_key(mode, ""), _RECORDS_IN_A_SEARCH):
            found |= {key: text for key, text in page.items() if board_hash in str(text)}
        records = [r for r in ledger.readable_records(found) if r.board_hash == board_hash]
        return await self._on_board(records, board_hash, player)

    async def games_of_others(self, player: str) -> Counter[str]:
        owners, deletions = await self.owners(), await self._store.read_long(keys.DELETIONS)
        deleted = set((await self.run(standing_deletions(deletions, owners))).values())
        counts: Counter[str] = Counter()
        async for records in self.shelf.game_by_game(keys.RECORDS):
            held = {(record.ending, owners.of(record.game_id, record.player)) for record in records}
            counts.update(
                owner
                for ending, owner in held
                if (ending, player) not in held and (records[0].game_id, owner) not in deleted
            )
        return counts

    async def attempts_by_owner(self) -> list[tuple[str, Attempt]]:
        attempts: list[Attempt] = []
        async for page in self._store.pages(keys.ATTEMPTS):
            attempts += readable_attempts(page)
        owners = await self.owners_of({each.sitting for each in attempts})
        return [(owners.of(each.sitting, each.player), each) for each in attempts]

    async def handover(self, giver: str, taker: str) -> Facts:
        stored = await self.shelf.records(keys.RECORDS)
        replacements = await self._store.read_long(keys.REPLACEMENTS)
        sittings = {
            each.sitting for owner, each in await self.attempts_by_owner() if owner == giver
        }
        # Read afresh, as a handover's turn must come after that of every stored one.
        self.note_change(keys.HANDOVERS)
        owners = await self.owners()
        games = await self.run(_games_of(giver, stored, replacements, owners))
        game_ids = await self.run(ordered([*games | sittings], str))
        return await self.run(_handing_over(owners, giver, taker, game_ids))

    def _slice_ended(self, share: float | None) -> None:
        if len(self.shelf) > _TOO_MANY_TO_COLLECT:
            # A garbage collection over all the records would block the page. They hold no cycles,
            # so it is safe to exempt them.
            gc.freeze()
        self._report(share)

    async def _games_under(self, prefix: str, player: str) -> list[Record]:
        if not (records := [*filter(None, (await self.shelf.records(prefix)).values())]):
            return []
        facts = await self._store.read_long(*_ABOUT_GAMES)
        return await self._finished(records, facts, await self.owners(), player)

    async def _on_board(self, records: list[Record], board_hash: str, player: str) -> list[Record]:
        deletions = {keys.deletion_folder(record.game_id) for record in records}
        about_board = f"{keys.TRIES}{board_hash}/", keys.HELPED + board_hash
        facts = await self._store.read_each((*about_board, *deletions))
        owners = await self.owners_of({*map(keys.game_of, (*facts, *deletions))} - {""})
        return await self._finished(records, facts, owners, player)

    async def _finished(
        self, records: list[Record], facts: Facts, owners: Owners, player: str
    ) -> list[Record]:
        return await self.run(ledger.finished_games(records, facts, owners, player, self._time))


def _owners_from(handovers: Facts, is_wanted: Callable[[str], bool] = bool) -> Steps[Owners]:
    owners = Owners({})
    for key, text in handovers.items():
        if is_wanted(str(text)):
            owners.take_in({key: text})
        yield
    return owners


def _games_of(player: str, stored: Records, replacements: Facts, owners: Owners) -> Steps[set[str]]:
    """The ids of the games that a player finished or abandoned."""
    standing = yield from ledger.standing_replacements(replacements, ())
    first_owners = chain(
        ((record.game_id, record.player) for record in stored.values() if record),
        ((game_id, game.player) for game_id, game in standing.items() if game.abandoned),
    )
    games: set[str] = set()
    for part in in_parts(first_owners):
        games.update(game for game, first in part if owners.of(game, first) == player)
        yield
    return games


def _handing_over(owners: Owners, giver: str, taker: str, game_ids: list[str]) -> Steps[Facts]:
    facts: Facts = {}
    for part in in_parts(game_ids, GAMES_IN_A_HANDOVER):
        facts |= owners.handover(giver, taker, part)
        yield
    return facts
