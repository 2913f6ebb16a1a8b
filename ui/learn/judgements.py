"""What the solver says of each loss. It is kept apart, and worked out again when missing."""

import asyncio
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ui.game import keys
from ui.game.log import Log
from ui.kit.device import TimeSource
from ui.kit.store import Store
from ui.kit.tasks import in_slices
from ui.records.history import History
from ui.records.record import Record

if TYPE_CHECKING:
    from ui.learn.loss import Loss

_PAUSE_SECONDS = 0.001


class Judgements:
    """Causes are by a record's id. The methods that read raise StorageError."""

    def __init__(self, store: Store, history: History, time: TimeSource) -> None:
        self._store = store
        self._history = history
        self._time = time

    async def judge(self, record: Record, log: Log) -> "Loss":
        # Imported here so that start-up does not pay for the solver.
        from ui.learn.loss import Loss

        loss = await in_slices(Loss.judged(log), self._time)
        self._store.write({keys.judgement_key(record.id): loss.cause})
        return loss

    async def known(self) -> dict[str, str]:
        folder = keys.judgement_key("")
        stored = await self._store.read(folder)
        return {key.removeprefix(folder): cause for key, cause in stored.items()}

    async def fill_in(self, records: Iterable[Record], causes: dict[str, str]) -> bool:
        """Add the counted losses that `causes` lacks, and say whether there were any."""
        missing = [r for r in records if r.outcome == "lost" and r.counts and r.id not in causes]
        for record in reversed(missing):
            if (log := await self._history.log(record.id)) and log.is_lost():
                causes[record.id] = await self._cause_alone(record, log)
            await asyncio.sleep(_PAUSE_SECONDS)
        return bool(missing)

    async def _cause_alone(self, record: Record, log: Log) -> str:
        """An old loss is only counted, so it needs none of the work that explains one."""
        from ui.learn.loss import judge_last_move

        _, judgement = await in_slices(judge_last_move(log), self._time)
        self._store.write({keys.judgement_key(record.id): judgement.cause})
        return judgement.cause
