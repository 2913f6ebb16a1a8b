"""The server's copy may hold the facts of earlier releases, and devices that still send them."""

from ui.game.kinds import DAILY
from ui.kit.device import TimeSource
from ui.records.merging.bundles import bundles_of
from ui.records.merging.merge import Merger, renamed
from ui.records.merging.old.facts import HELPED, OldFacts
from ui.records.record import readable_records
from ui.storage import keys
from ui.storage.database import Facts
from ui.storage.players import Player


class SyncedFacts:
    """One run of sync's. Raises StorageError."""

    def __init__(self, player: Player, time: TimeSource) -> None:
        self._player = player
        self._time = time
        self._facts: OldFacts | None = None

    async def take(self, page: list[Facts]) -> bool:
        """Merge a page, and say whether any of it could not be read.

        An old game is judged by the tries that this device has or that reached the server first.
        """
        player = self._player.id
        if self._facts is None:
            self._facts = OldFacts(self._time)
            self._facts.note_tries(player, await self._player.store.keys(keys.TRIES))
        facts, bundles = self._facts, []
        facts.note({key: "" for bundle in page for key in bundle if key.startswith(HELPED)})
        for bundle in page:
            facts.note_tries(player, (key for key in bundle if key.startswith(keys.TRIES)))
            bundles += facts.converted(bundle, player, player)
        merger = Merger(self._player, self._time, from_the_server=True)
        await merger.take(bundles)
        if any(key.startswith(keys.TRIES) and key.count("/") == 3 for b in page for key in b):
            await self._stand_by_results(facts)
        return merger.unreadable > 0

    async def _stand_by_results(self, facts: OldFacts) -> None:
        """Another device would take an old game for a second try, which here it is not.

        The server has only the old record. So it is sent again as it stands, under a new name.
        """
        store = self._player.store
        for game in readable_records(await store.read_long(keys.record_key(DAILY.mode, ""))):
            named = game.named_by_content()
            if named != game and not game.seen and facts.would_be_second_try(game, self._player.id):
                [bundle] = await bundles_of(store, {game.key: game.to_json()})
                if not await store.first_key(named.key):
                    await store.write(renamed(bundle, game, named))
