"""Writing a backup."""

import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence

from ui.game import keys
from ui.game.save_format import HEADER, group_parts
from ui.kit import compression
from ui.kit.device import TimeSource
from ui.kit.storage import Facts, compact_json
from ui.kit.store import Store
from ui.records.backup.format import END, FORMAT, VERSION
from ui.records.ledger import readable_records
from ui.records.merge import LOOSE_FACTS
from ui.records.results import Entry, as_unsent
from ui.settings import Settings


class Exporter:
    """`waiting` gives the outbox's results, on a site that has one."""

    def __init__(
        self,
        store: Store,
        settings: Settings,
        time: TimeSource,
        waiting: Callable[[], Awaitable[Sequence[Entry]]] | None,
    ) -> None:
        self._store = store
        self._settings = settings
        self._time = time
        self._waiting = waiting

    async def export(
        self, write: Callable[[bytes], object], report: Callable[[int], object]
    ) -> int:
        """Write the file piece by piece, and report and return the count of finished games.

        Raises StorageError, and what was written by then is not a backup.
        """
        packer = zlib.compressobj(compression.LEVEL, wbits=compression.GZIP)

        def add(values: Sequence[Mapping[str, object]]) -> None:
            lines = "".join(f"{compact_json(value)}\n" for value in values)
            if packed := packer.compress(lines.encode()):
                write(packed)

        stamps = {"format": FORMAT, "version": VERSION, "made_at": self._time.wall()}
        add([{**stamps, "settings": self._settings.chosen()}])
        # Saves go before finished games, so that one which ends meanwhile is in one or the other.
        add(await self._saves())
        for prefix in LOOSE_FACTS:
            async for page in self._store.pages(prefix):
                add([{key: str(value)} for key, value in page.items()])
        if self._waiting:
            add([as_unsent(entry) for entry in await self._waiting()])
        count = 0
        async for games in self._finished_games():
            add(games)
            # Two tabs can each record the same ending.
            count += len({record.ending for game in games for record in readable_records(game)})
            report(count)
        add([END])
        write(packer.flush())
        return count

    async def _saves(self) -> list[Facts]:
        return [
            {keys.save_folder(*save) + part: str(text) for part, text in parts.items()}
            for save, parts in group_parts(await self._store.read(keys.SAVES)).items()
            if HEADER in parts
        ]

    async def _finished_games(self) -> AsyncIterator[list[Facts]]:
        async for page in self._store.pages(keys.RECORDS):
            ids = {key: key.rpartition("/")[2] for key in page}
            extras = {key: (keys.log_key(ids[key]), keys.judgement_key(ids[key])) for key in page}
            facts = page | await self._store.read_each(
                key for pair in extras.values() for key in pair
            )
            yield [
                {key: str(facts[key]) for key in (record, *extras[record]) if key in facts}
                for record in page
            ]
