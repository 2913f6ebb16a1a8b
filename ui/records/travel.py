"""One player's facts, in the form in which they go to the server and to their other devices.

Handovers stay on their device. A fact travels as if it had been the player's from the start, so
the server's copy holds nothing of anyone else's. Each goes in a bundle, named by its first key.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable, Mapping

from ui.game import keys
from ui.game.replacements import Replacement
from ui.kit.device import TimeSource
from ui.kit.storage import UNREADABLE, Facts
from ui.kit.store import Store
from ui.records.attempt import Attempt
from ui.records.history import History
from ui.records.journal import TRAVELLING
from ui.records.merge import Merger, renamed
from ui.records.owners import Owners
from ui.records.record import GUEST, Record

_NAMED_AT_A_TIME = 100


def name_of(bundle: Mapping[str, str]) -> str:
    return next(iter(bundle), "")


class TravellingFacts:
    """Every method raises StorageError if storage does not answer."""

    def __init__(self, store: Store, history: History, time: TimeSource, player: str) -> None:
        self._store = store
        self._history = history
        self._time = time
        self._player = player

    async def all_names(self) -> AsyncIterator[tuple[str, str]]:
        """The name of each of the player's bundles, with the key that it is stored under."""
        owners = await self._history.owners()
        for prefix in TRAVELLING:
            async for page in self._store.pages(prefix, _NAMED_AT_A_TIME):
                facts = await self._store.read_each(_undone_keys(page) - page.keys()) | page
                for key in page:
                    if bundle := self._bundle(key, facts, owners):
                        yield name_of(bundle), key

    async def bundles(self, wanted: Collection[str]) -> dict[str, Facts]:
        """By key, a bundle for each of these facts that belongs to the player."""
        ids = [key.rpartition("/")[2] for key in wanted if key.startswith(keys.RECORDS)]
        beside = *map(keys.log_key, ids), *map(keys.judgement_key, ids), *_undone_keys(wanted)
        facts = await self._store.read_each((*wanted, *beside))
        owners = await self._history.owners()
        return {key: bundle for key in wanted if (bundle := self._bundle(key, facts, owners))}

    async def take(self, offered: Iterable[Facts]) -> None:
        """Merge bundles from the server. One that this version cannot read is left there."""
        arrived = {name_of(bundle): bundle for bundle in offered if self._is_readable(bundle)}
        owners = await self._history.owners()
        moved = {name: game for name in arrived if owners.has_moved(game := keys.game_of(name))}
        handovers = self._claim(set(moved.values()), owners)
        if moved:
            owners = owners.after(handovers)
            # A game that was handed to the player is here already, under its first owner's name.
            held = await self._store.read_each(name.partition(".")[0] for name in moved)
            for key in held:
                arrived.pop(name_of(self._bundle(key, held, owners)), None)
        merger = Merger(self._store, self._time, from_the_server=True)
        await merger.take([handovers, *arrived.values()])

    def _claim(self, game_ids: Iterable[str], owners: Owners) -> Facts:
        """Handovers that give the player back the games that the server says are theirs."""
        strays: defaultdict[str, list[str]] = defaultdict(list)
        for game_id in sorted(game_ids):
            if (owner := owners.of(game_id, self._player)) != self._player:
                strays[owner].append(game_id)
        handovers: Facts = {}
        for owner, games in strays.items():
            handovers |= owners.handover(owner, self._player, games)
        return handovers

    def _is_readable(self, bundle: Facts) -> bool:
        name = name_of(bundle)
        if name.endswith(keys.UNDONE):
            return name.startswith((keys.REPLACEMENTS, keys.DELETIONS)) and len(bundle) == 1
        alone = len(bundle) == 1 or name.startswith(keys.RECORDS)
        return alone and name in self._bundle(name, bundle, Owners({}))

    def _bundle(self, key: str, facts: Facts, owners: Owners) -> Facts:
        """Empty if the fact is missing, unreadable, someone else's or of no use elsewhere."""
        try:
            if key.endswith(keys.UNDONE):
                undone = self._bundle(key.removesuffix(keys.UNDONE), facts, owners)
                return undone and {key: facts[key]}
            if key.startswith(keys.RECORDS):
                return self._game(Record.from_json(facts[key]), facts, owners)
            value = self._loose_value(key, facts[key], owners)
        except UNREADABLE:
            return {}
        return {} if value is None else {key: value}

    def _game(self, record: Record, facts: Facts, owners: Owners) -> Facts:
        if owners.of(record.game_id, record.player) != self._player:
            return {}
        return renamed(facts, record, record._replace(player=self._player).named_by_content())

    def _loose_value(self, key: str, text: str, owners: Owners) -> str | None:
        player, game_id = self._player, keys.game_of(key)
        if key.startswith(keys.REPLACEMENTS):
            replacement = Replacement.from_json(text)
            counts = replacement.abandoned and owners.of(game_id, replacement.player) == player
            return replacement._replace(player=player).to_json() if counts else None
        if key.startswith(keys.ATTEMPTS):
            attempt = Attempt.from_json(text)
            is_own = attempt.key == key and owners.of(attempt.sitting, attempt.player) == player
            return attempt._replace(player=player).to_json() if is_own else None
        if key.startswith(keys.TRIES):
            # A guest's try counts against whoever is signed in, so it must do so everywhere.
            return player if owners.of(game_id, text) in (player, GUEST) else None
        if key.startswith(keys.DELETIONS):
            return player if owners.of(game_id, text) == player else None
        return text if key.startswith(keys.HELPED) else None


def _undone_keys(some_keys: Iterable[str]) -> set[str]:
    return {key.removesuffix(keys.UNDONE) for key in some_keys if key.endswith(keys.UNDONE)}
