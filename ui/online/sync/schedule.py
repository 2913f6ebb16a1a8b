"""When sync runs, and how it stands."""

import asyncio
from typing import TYPE_CHECKING, Literal

from ui.kit.device import TimeSource
from ui.kit.signal import Signal
from ui.kit.tasks import Job, later
from ui.online.account import Account
from ui.online.api import ApiError
from ui.online.sync.pace import Pace
from ui.records.merging.handover import Handover
from ui.storage import journal, keys
from ui.storage.database import StorageError, overlaps
from ui.storage.players import Players

if TYPE_CHECKING:
    from ui.online.sync.exchange import Exchange, Progress

Status = Literal["unchecked", "done", "offline", "no_storage", "full", "skipped"]

_CAUGHT_UP = ("done", "skipped")

# Long enough for a ranked result to go first, and for a loss to be judged.
_AFTER_A_GAME_MS = 1500
_STARTS_A_SYNC = keys.prefixes(lambda kind: kind.synced in ("first", "soon"))
_FIRST_RETRY_MS, _LONGEST_RETRY_MS = 1000, 15_000


class Sync:
    """Decides when to sync. It waits for `transfer`, a backup's import, to finish first."""

    def __init__(
        self,
        account: Account,
        players: Players,
        handover: Handover,
        time: TimeSource,
        transfer: Job,
    ) -> None:
        self._account = account
        self._players = players
        self._handover = handover
        self._time = time
        self._transfer = transfer
        self.pace = Pace(time)
        # How the last exchange ended, and how far a long one has got.
        self.status: Status = "unchecked"
        self.progress: Progress | None = None
        self.changed: Signal[[]] = Signal()
        # The server has just run out of room for this account.
        self.filled: Signal[[]] = Signal()
        # A hidden page finishes what it is doing, but does not keep trying.
        self.visible = True
        self._exchange: Exchange | None = None
        self._job = Job()
        self._wanted = self._compare = False
        self._timer: asyncio.Handle | None = None
        self._due = 0.0
        self._retry_ms = _FIRST_RETRY_MS
        players.written.connect(self._stored)
        players.changed.connect(self._stored)
        players.switched.connect(lambda *_: self._start_over())
        transfer.rested.connect(self.soon)
        self._job.rested.connect(self._go_on)

    @property
    def on(self) -> bool:
        account = self._account
        return account.active and bool(account.profile and account.profile.get("sync"))

    @property
    def switched_off(self) -> bool:
        account = self._account
        return account.active and bool(account.profile and account.profile.get("sync") is False)

    def now(self, *, compare: bool = False) -> None:
        """With `compare`, it checks every record rather than only the new ones."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self._wanted = True
        self._compare |= compare
        self._doubt()
        self._go_on()

    def soon(self) -> None:
        if self.on:
            self._doubt()
            self._in(_AFTER_A_GAME_MS)

    def _stored(self, prefix: str) -> None:
        queues = journal.FRESH, journal.BACKLOG
        if any(overlaps(prefix, queue + kind) for queue in queues for kind in _STARTS_A_SYNC):
            self.soon()

    def _doubt(self) -> None:
        """Nothing is called synced while there may be more to send or fetch."""
        if self.status in _CAUGHT_UP:
            self.status = "unchecked"
            self.changed.emit()

    def _go_on(self) -> None:
        if self._wanted and self.on and not self._transfer.busy:
            self._job.start(self._run)

    def _start_over(self) -> None:
        self._job.cancel()
        self.status, self._exchange = "unchecked", None

    def _in(self, milliseconds: int) -> None:
        due = asyncio.get_event_loop().time() + milliseconds / 1000
        if self._timer is None or due < self._due:
            if self._timer:
                self._timer.cancel()
            self._timer, self._due = later(milliseconds, self.now), due

    async def _run(self) -> None:
        self._wanted = False
        self._end_with(await self._attempt(self._exchange_for_player()))

    async def _attempt(self, exchange: "Exchange") -> Status:
        compare, self._compare = self._compare, False
        try:
            await self._handover.settled()
            await exchange.run(compare=compare)
        except StorageError:
            return "no_storage"
        except ApiError as error:
            if error.code == "sync_off":
                await self._account.refresh()
            return "offline"
        finally:
            self._report(None)
        return "full" if exchange.full else "skipped" if exchange.skipped else "done"

    def _end_with(self, status: Status) -> None:
        if status == "full" != self.status:
            self.filled.emit()
        is_overtaken = status in _CAUGHT_UP and (self._wanted or self._timer is not None)
        self.status = "unchecked" if is_overtaken else status
        if status in (*_CAUGHT_UP, "full"):
            self._retry_ms = _FIRST_RETRY_MS
        elif self.visible:
            self._in(self._retry_ms)
            self._retry_ms = min(_LONGEST_RETRY_MS, 2 * self._retry_ms)
        self.changed.emit()

    def _report(self, progress: "Progress | None") -> None:
        if progress != self.progress:
            self.progress = progress
            self.changed.emit()

    def _exchange_for_player(self) -> "Exchange":
        # Imported here, so that a guest's start-up does not pay for it.
        from ui.online.sync.exchange import Exchange

        if self._exchange is None:
            player = self._players.current
            self._exchange = Exchange(self._account, player, self._time, self.pace, self._report)
        return self._exchange
