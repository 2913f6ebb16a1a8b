"""What the solver says of each loss. It is kept apart, and worked out again when missing."""

import asyncio
from collections.abc import AsyncIterator, Iterable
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
    from ui.records.digest.digest import Digest

_PAUSE_SECONDS = 0.001
_CAUSES_IN_A_PAGE = 1000
_JUDGED_AT_A_TIME = 25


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
        causes: dict[str, str] = {}
        async for page in self._store.pages(folder, _CAUSES_IN_A_PAGE):
            causes |= {key.removeprefix(folder): cause for key, cause in page.items()}
        return causes

    async def fill_in(self, records: Iterable[Record], causes: dict[str, str]) -> None:
        """Add the counted losses that `causes` lacks."""
        from ui.kit.steps import filtered

        def is_missing(record: Record) -> bool:
            return record.outcome == "lost" and record.counts and record.id not in causes

        missing = await self._history.run(filtered(is_missing, records))
        for done, record in enumerate(reversed(missing), 1):
            if cause := await self._cause_alone(record.id):
                causes[record.id] = cause
            self._history.progressed.emit(done / len(missing))

    async def catch_up(self, figures: "Digest") -> AsyncIterator["Digest"]:
        """Judge the losses that some figures list, latest first, and yield newer figures."""
        digest, player = self._history.digest, figures.player
        tried: set[str] = set()
        # A digest lists only a limited number of unjudged losses. Rebuilding it lists more, but
        # only if some of the listed ones have been judged.
        is_list_fresh = False
        while True:
            untried = [each for each in reversed(figures.unjudged) if each not in tried]
            if some := untried[:_JUDGED_AT_A_TIME]:
                tried.update(some)
                if not any([await self._cause_alone(record_id) for record_id in some]):
                    continue
                figures, is_list_fresh = await digest.figures(player), False
            elif figures.has_more_unjudged and not is_list_fresh:
                figures, is_list_fresh = await digest.afresh(player), True
            else:
                return
            yield figures

    async def _cause_alone(self, record_id: str) -> str | None:
        """An old loss is only counted, so it needs none of the work that explains one."""
        await asyncio.sleep(_PAUSE_SECONDS)
        if not (log := await self._history.log(record_id)) or not log.is_lost():
            return None
        from ui.learn.loss import judge_last_move

        _, judgement = await in_slices(judge_last_move(log), self._time)
        self._store.write({keys.judgement_key(record_id): judgement.cause})
        return judgement.cause
