"""The one rule by which two copies of a player's facts become one.

Facts are joined by their keys, and none is taken away. Tabs that share a database get that from
the keys alone, and anything from elsewhere comes through `Merger`. What follows from the joined
facts, such as a finished game retiring its save, is worked out when they are read. So any order
and any repetition give the same result, as far as `Saves` keeps the moves of replaced games.
"""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256

from ui.game import keys
from ui.game.log import Log
from ui.game.save_format import HEADER, STATE, Save, group_parts
from ui.kit.device import TimeSource
from ui.kit.storage import UNREADABLE, Facts, compact_json
from ui.kit.store import Store
from ui.records.attempt import Attempt
from ui.records.ledger import readable_records
from ui.records.record import Record

# Facts that make sense alone. A record comes with its log, and a save with all its parts.
LOOSE_FACTS = (
    *(keys.HANDOVERS, keys.DELETIONS, keys.REPLACEMENTS, keys.TRIES, keys.HELPED),
    *(keys.ATTEMPTS, keys.UNSENT, keys.ASIDE),
)
_KNOWN = (keys.SAVES, keys.RECORDS, keys.LOGS, keys.JUDGEMENTS, *LOOSE_FACTS)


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
        if key.startswith(keys.RECORDS):
            return (Record.from_json(value).key == key,)
        if key.startswith(keys.LOGS):
            return (bool(Log.from_json(value)),)
        if key.startswith(keys.ATTEMPTS):
            return Attempt.from_json(value).key == key, value
        stored = json.loads(value)
        if key.startswith(keys.SAVES) and key.endswith(f"/{STATE}"):
            return True, int(stored["elapsed"]), int(stored["saved_at"]), value
        if key.startswith(keys.SAVES) and key.endswith(f"/{HEADER}"):
            return True, bool(stored["assisted"]), value
    except UNREADABLE:
        return ()
    return True, value


class Merger:
    """Brings facts into the store, and counts them. They come in bundles that belong together."""

    def __init__(self, store: Store, time: TimeSource, *, from_the_server: bool = False) -> None:
        self._store = store
        self._from_the_server = from_the_server
        self._time = time
        self.new_games = 0
        self.known_games = 0
        self.new_attempts = 0
        self.unreadable = 0
        # The mode of each game in progress that was offered, by its id.
        self.saves: dict[str, str] = {}

    async def take(self, bundles: Iterable[Facts]) -> None:
        """Merge some bundles, all or none of them. Raises StorageError."""
        games: list[tuple[Record, Facts]] = []
        incoming: Facts = {}
        for bundle in bundles:
            record = next(readable_records(bundle), None)
            if record and record.key in bundle:
                games.append((record, bundle))
            else:
                incoming |= self._checked(bundle)

        endings = (keys.record_key(record.mode, record.game_id) for record, _ in games)
        held = await self._store.read(*endings, *_prefixes_of(incoming))
        twins = {record.named_by_content().id: record for record in readable_records(held)}
        known = {record.ending for record in twins.values()}
        already_here = []
        for record, bundle in games:
            named = record.named_by_content()
            # A record stored by version 1 keeps the plain id that it has.
            if twin := twins.get(named.id):
                named = twin
                already_here.append(keys.log_key(twin.id))
            incoming |= renamed(bundle, record, named)

        if new := join(held | await self._store.read(*already_here), incoming):
            await self._store.bring_in(new, marked=not self._from_the_server)
        self.new_attempts += sum(key.startswith(keys.ATTEMPTS) for key in new.keys() - held.keys())
        offered = {record.ending for record, _ in games}
        self.new_games += len(offered - known)
        self.known_games += len(offered & known)

    def _checked(self, bundle: Facts) -> Facts:
        """The bundle, moved under `aside/` if it is unreadable, so that it is kept but not used."""
        try:
            if not all(key.startswith(_KNOWN) for key in bundle):
                raise ValueError("a fact of an unknown kind")
            if any(key.startswith((keys.RECORDS, keys.LOGS)) for key in bundle):
                raise ValueError("a game without a readable record")
            for (slot, game_id), parts in group_parts(bundle).items():
                save = Save(slot, game_id, parts)
                save.restore(self._time)
                self.saves[game_id] = save.setup.mode
        except UNREADABLE:
            self.unreadable += 1
            digest = sha256(compact_json(bundle).encode()).hexdigest()[:10]
            return {f"{keys.ASIDE}{digest}/{key}": value for key, value in bundle.items()}
        return bundle


def _prefixes_of(facts: Facts) -> set[str]:
    folders = {keys.save_folder(*save) for save in group_parts(facts)}
    return folders | {key for key in facts if not key.startswith(keys.SAVES)}


def renamed(bundle: Facts, record: Record, named: Record) -> Facts:
    """A record's bundle under another name, with the record first."""
    facts = {named.key: named.to_json()}
    for key_of in (keys.log_key, keys.judgement_key):
        if key_of(record.id) in bundle:
            facts[key_of(named.id)] = bundle[key_of(record.id)]
    return facts
