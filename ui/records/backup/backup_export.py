"""Writing a backup."""

import zlib
from collections.abc import Awaitable, Callable, Mapping, Sequence

from ui.kit import compression
from ui.kit.device import TimeSource
from ui.records.backup.backup_format import END, FORMAT, VERSION
from ui.records.merging.bundles import all_bundles
from ui.records.merging.handover import Handover
from ui.records.record import readable_records
from ui.records.unsent_results import Entry, as_unsent
from ui.settings import Settings
from ui.storage.database import compact_json
from ui.storage.players import Players


class BackupExporter:
    """`waiting` gives a player's results in the outbox, on a site that has one."""

    def __init__(
        self,
        players: Players,
        handover: Handover,
        settings: Settings,
        time: TimeSource,
        waiting: Callable[[str], Awaitable[Sequence[Entry]]] | None,
    ) -> None:
        self._players = players
        self._handover = handover
        self._settings = settings
        self._time = time
        self._waiting = waiting

    async def export(
        self, write: Callable[[bytes], object], report: Callable[[int], object]
    ) -> int:
        """Write the file piece by piece, and report and return the count of finished games.

        Raises StorageError, and what was written by then is not a backup.
        """
        player = self._players.current
        await self._handover.settled()
        packer = zlib.compressobj(compression.LEVEL, wbits=compression.GZIP)

        def add(values: Sequence[Mapping[str, object]]) -> None:
            lines = "".join(f"{compact_json(value)}\n" for value in values)
            if packed := packer.compress(lines.encode()):
                write(packed)

        stamps = {"format": FORMAT, "version": VERSION, "made_at": self._time.wall()}
        add([{**stamps, "settings": self._settings.chosen()}])
        if self._waiting:
            add([as_unsent(entry) for entry in await self._waiting(player.id)])
        count = 0
        async for bundles in all_bundles(player.store):
            add(bundles)
            # Two tabs can each record the same ending.
            count += len({record.ending for each in bundles for record in readable_records(each)})
            report(count)
        add([END])
        write(packer.flush())
        return count
