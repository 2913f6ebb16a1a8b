"""Moves what earlier releases stored into each player's own store.

A fact is dropped only after its copy is stored, and the facts that bear on others are dropped last.
So this can be cut off at any point, and run again or in two tabs at once.
"""

from collections.abc import Callable, Iterable

from engine.slices import batches
from ui.game.saves.save_format import HEADER
from ui.kit.device import TimeSource
from ui.records.merging.bundles import bundles_of, save_bundles
from ui.records.merging.merge import Merger
from ui.records.merging.old.facts import HELPED, OldFacts, is_echo
from ui.records.merging.old.owners import HANDOVERS
from ui.storage import keys
from ui.storage.database import Facts, describe_change
from ui.storage.players import GUEST, Player, Players

_CACHES = (
    *(keys.PICTURES, keys.MINED, keys.LEADERBOARDS, "digest/"),
    "sync/fresh/",
    "sync/backlog/",
    "sync/upheaval/",
)
_IN_A_WRITE = 200


class Migration:
    """Every method raises StorageError."""

    def __init__(
        self, players: Players, time: TimeSource, report: Callable[[float], object]
    ) -> None:
        self._players = players
        self._old = players.everything
        self._time = time
        self._report = report
        self._facts = OldFacts(time)
        self._known_takers: set[str] = set()
        self._handovers: Facts = {}
        # False once a write has been refused. The copies are then in memory, so nothing is dropped.
        self._is_stored = True

    async def move_saves(self) -> None:
        old = self._old
        self._handovers = await old.read_long(HANDOVERS)
        saves = await old.read(keys.SAVES)
        saved = {*map(keys.game_of, saves)}
        marks = await old.keys(keys.REPLACEMENTS) if saves else []
        replacements = await old.read_each(key for key in marks if keys.game_of(key) in saved)
        self._facts.note(self._handovers | replacements)
        if any(key.startswith(keys.replacement_folder("daily", "")[:-1]) for key in replacements):
            self._facts.note(await old.read_long(keys.TRIES))
        await self._copy([*_singly(replacements), *await self._whole(save_bundles(saves))])
        await self._drop(saves)

    async def move_the_rest(self) -> None:
        old = self._old
        loose: Facts = {}
        for kind in (HELPED, *keys.LOOSE):
            loose |= await old.read_long(kind)
        self._facts.note(loose)
        for some in batches((fact for fact in _singly(loose) if not is_echo(*fact)), _IN_A_WRITE):
            await self._copy(some)
        for account, lent in self._facts.owners.loans().items():
            await self._write(self._players.of(GUEST), keys.loan(account, lent), [])

        # Listed before the records, to leave out those of a game that ends meanwhile.
        strays = {*await old.keys(keys.LOGS), *await old.keys(keys.JUDGEMENTS)}
        total, done = await old.count(keys.RECORDS), 0
        async for page in old.pages(keys.RECORDS, _IN_A_WRITE):
            games = await bundles_of(old, page)
            await self._copy(games)
            await self._drop(moved := [key for game in games for key in game])
            strays.difference_update(moved)
            done += len(page)
            self._report(done / max(done, total, 1))
        for logs in batches((key for key in strays if key.startswith(keys.LOGS)), _IN_A_WRITE):
            await self._copy(_singly(await old.read_each(logs)))
        await self._drop([*strays, *reversed(loose), *self._handovers, *_CACHES])

    async def _whole(self, saves: list[Facts]) -> list[Facts]:
        """A tab that is still open writes only a game's new moves. The rest has been moved."""
        store = self._players.store
        folders = [keys.save_folder(*min(save).split("/")[1:3]) for save in saves]
        joined = [await store.read(f) | save for f, save in zip(folders, saves, strict=True)]
        return [
            save for folder, save in zip(folders, joined, strict=True) if folder + HEADER in save
        ]

    async def _copy(self, bundles: Iterable[Facts]) -> None:
        taken: dict[Player, list[Facts]] = {}
        for bundle in bundles:
            taker = self._players.of(self._facts.owner_of(bundle) or self._players.current.id)
            if taker.id not in self._known_takers:
                self._known_takers.add(taker.id)
                self._facts.note_tries(taker.id, await taker.store.keys(keys.TRIES))
            taken.setdefault(taker, []).extend(self._facts.converted(bundle, taker.id, taker.id))
        for taker, some in taken.items():
            changes = await Merger(taker, self._time).changes(some)
            await self._write(taker, changes.put, changes.drop)

    async def _write(self, taker: Player, put: Facts, drop: list[str]) -> None:
        """With storage full, the games can still be read and backed up from memory."""
        self._is_stored &= await taker.store.write(put, drop)
        for prefix in describe_change(put):
            taker.store.changed.emit(prefix)

    async def _drop(self, names: Iterable[str]) -> None:
        for some in batches(names, 5 * _IN_A_WRITE):
            if self._is_stored:
                await self._old.write_cache({}, some)


def _singly(facts: Facts) -> list[Facts]:
    return [{key: str(text)} for key, text in facts.items()]
