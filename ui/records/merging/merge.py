"""The one rule by which two copies of a player's facts become one.

Facts are joined by their keys, and only an erasure takes any away. Tabs that share a database get
that from the keys alone. Backups, sync, adoption and the migration all come through `Merger`. So
any order and any repetition give the same result, as far as `Saves` keeps replaced games' moves.
Which of a game's two endings counts is decided when they are read, in `ui.records.history.ledger`.
"""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import chain
from typing import NamedTuple

from ui.game.log import Log
from ui.game.saves.save_format import HEADER, STATE, Save, group_parts
from ui.kit.device import TimeSource
from ui.kit.outside_json import check_json
from ui.records.fact_cache import packs_of, packs_under
from ui.records.merging.checks import is_sound
from ui.records.record import Record, readable_records
from ui.storage import journal, keys
from ui.storage.database import UNREADABLE, Facts, compact_json, under
from ui.storage.players import Player

_ERASABLE = keys.prefixes(lambda kind: kind.erasable)


def join(held: Mapping[str, str], incoming: Mapping[str, str]) -> Facts:
    """The facts to add to `held` to make it the union of both copies."""
    return {
        key: value
        for key, value in incoming.items()
        if key not in held
        or (value != held[key] and _precedence(key, value) > _precedence(key, held[key]))
    }


def _precedence(key: str, value: str) -> tuple[object, ...]:
    """Of two values under one key, the greater stays. Anything readable beats what is not."""
    try:
        check_json(value)
        if key.startswith(keys.RECORDS):
            return (Record.from_json(value).key == key,)
        if key.startswith(keys.LOGS):
            return (bool(Log.from_json(value)),)
        if key.startswith(keys.SAVES) and key.endswith(f"/{STATE}"):
            stored = json.loads(value)
            return True, int(stored["elapsed"]), int(stored["saved_at"]), value
        if key.startswith(keys.SAVES) and key.endswith(f"/{HEADER}"):
            # Help that was taken, and a ranking that was given up, stay so.
            header = json.loads(value)
            return True, bool(header["assisted"]), not header["ticket"], value
    except UNREADABLE:
        return ()
    return (True, value) if key.startswith(keys.SAVES) else (True,)


class Changes(NamedTuple):
    put: Facts
    drop: list[str]
    new_games: int
    known_games: int


class Merger:
    """Brings facts into a store, and counts them. They come in bundles that belong together."""

    def __init__(self, player: Player, time: TimeSource, *, from_the_server: bool = False) -> None:
        self._store = player.store
        self._from_the_server = from_the_server
        self._marks = player.is_synced and not from_the_server
        self._time = time
        self.new_games = self.known_games = self.new_attempts = self.unreadable = 0
        # The mode of each game in progress that was offered, by its id.
        self.saves: dict[str, str] = {}

    async def take(self, bundles: Iterable[Facts]) -> None:
        """Merge some bundles, all or none of them. Raises StorageError."""
        put, drop, new_games, known_games = await self.changes(bundles)
        if put or drop:
            marks = journal.marks(journal.BACKLOG, put) if self._marks else {}
            await self._store.bring_in(put | marks, drop)
        self.new_games += new_games
        self.known_games += known_games
        self.new_attempts += len(under(put, keys.ATTEMPTS))

    async def changes(self, bundles: Iterable[Facts]) -> Changes:
        """What `take` would do. Raises StorageError."""
        games: list[tuple[Record, Facts]] = []
        incoming: Facts = {}
        for bundle in await self._without_erased([*chain(*map(self._checked, bundles))]):
            if record := next(readable_records(bundle), None):
                games.append((record, bundle))
            else:
                incoming |= bundle
        for (slot, game_id), parts in group_parts(incoming).items():
            self.saves[game_id] = Save(slot, game_id, parts).setup.mode

        endings = {keys.record_key(record.mode, record.game_id) for record, _ in games}
        held = await self._store.read(*endings, *_prefixes_of(incoming))
        twins = {_unnamed(record): record for record in readable_records(held)}
        known = {record.ending for record in twins.values()}
        taken = {*held}
        for record, bundle in games:
            # The same record may be here under another id, and a first try outranks a second.
            first_try = twins.get(_unnamed(record._replace(seen=None)))
            twin = first_try or twins.get(_unnamed(record))
            named = twin or (record.named_by_content() if record.key in taken else record)
            twins[_unnamed(named)] = named
            taken.add(named.key)
            incoming |= renamed(bundle, record, named)
        beside = (key for each in under(held, keys.RECORDS) for key in keys.beside(each))
        new = join(held | await self._store.read(*(k for k in beside if k in incoming)), incoming)

        offered = {record.ending for record, _ in games}
        drop = await self._erased_by(under(new, keys.ERASURES))
        return Changes(new | packs_of(new), drop, len(offered - known), len(offered & known))

    def _checked(self, bundle: Facts) -> list[Facts]:
        """What cannot be used is kept under `aside/`, unless the server keeps it."""
        if is_sound(bundle, self._time):
            return [bundle]
        self.unreadable += 1
        # A game still counts if only its moves are damaged.
        record = under(bundle, keys.RECORDS)
        kept = [record] if is_sound(record, self._time) else []
        return kept if self._from_the_server else [*kept, _set_aside(bundle)]

    async def _without_erased(self, bundles: list[Facts]) -> list[Facts]:
        named = [(min(bundle), bundle) for bundle in bundles if bundle]
        erasures = {name for name, _ in named if name.startswith(keys.ERASURES)}
        if await self._store.first_key(keys.ERASURES):
            games = {keys.game_of(name) for name, _ in named if name.startswith(_ERASABLE)}
            erasures.update(await self._store.read(*map(keys.erasure_key, games)))
        erased = {*map(keys.game_of, erasures)}
        return [
            b for key, b in named if not (key.startswith(_ERASABLE) and keys.game_of(key) in erased)
        ]

    async def _erased_by(self, erasures: Facts) -> list[str]:
        """The keys and folders to drop. An erasure's value is its game's mode."""
        modes = {keys.game_of(key): mode for key, mode in erasures.items()}
        stored = await self._store.read(*(keys.record_key(m, game) for game, m in modes.items()))
        dropped = [*map(keys.deletion_folder, modes)]
        for key in stored:
            if (game_id := keys.game_of(key)) in modes:
                dropped += key, *keys.beside(key), keys.mined_key(key.rpartition("/")[2])
                dropped += map(
                    packs_under, (keys.record_key(modes[game_id], ""), keys.judgement_key(""))
                )
        return [*dict.fromkeys(dropped)]


def _set_aside(bundle: Facts) -> Facts:
    digest = sha256(compact_json(bundle).encode()).hexdigest()[:10]
    return {f"{keys.ASIDE}{digest}/{key}": value for key, value in bundle.items()}


def renamed(bundle: Facts, record: Record, named: Record) -> Facts:
    """A record's bundle under another name, with the record first."""
    pairs = zip(keys.beside(record.key), keys.beside(named.key), strict=True)
    return {named.key: named.to_json()} | {new: bundle[old] for old, new in pairs if old in bundle}


def _unnamed(record: Record) -> Record:
    return record._replace(id=record.game_id)


def _prefixes_of(facts: Facts) -> set[str]:
    folders = {keys.save_folder(*save) for save in group_parts(facts)}
    return folders | {key for key in facts if not key.startswith(keys.SAVES)}
