"""Records that have been read once. A stored record never changes, so none is parsed twice."""

from collections.abc import Generator, Mapping

from ui.game import keys
from ui.kit.device import TimeSource
from ui.kit.storage import UNREADABLE
from ui.kit.tasks import in_slices
from ui.records.record import Record

_RECORDS_IN_A_STEP = 1000


class Shelf:
    def __init__(self, time: TimeSource) -> None:
        self._time = time
        self._by_key: dict[str, Record] = {}

    async def records_among(self, facts: Mapping[str, str]) -> list[Record]:
        """Those that can be read. The page goes on drawing while many new ones are parsed."""
        held, wanted = self._by_key, [key for key in facts if key.startswith(keys.RECORDS)]
        await in_slices(self._parse([key for key in wanted if key not in held], facts), self._time)
        return [held[key] for key in wanted if key in held]

    def _parse(self, new: list[str], facts: Mapping[str, str]) -> Generator[None, None, None]:
        for count, key in enumerate(new, 1):
            try:
                self._by_key[key] = Record.from_json(facts[key])
            except UNREADABLE:
                continue
            if count % _RECORDS_IN_A_STEP == 0:
                yield
