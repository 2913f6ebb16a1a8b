"""When sync runs, and how it stands."""

import asyncio
from typing import TYPE_CHECKING, Literal

from ui.kit.device import TimeSource
from ui.kit.signal import Signal
from ui.kit.storage import StorageError
from ui.kit.store import Store
from ui.kit.tasks import Job, later
from ui.online.account import Account
from ui.online.api import ApiError
from ui.online.sync.pace import Pace
from ui.records.history import History

if TYPE_CHECKING:
    from ui.online.sync.exchange import Exchange, Progress

Status = Literal["unchecked", "done", "offline", "no_storage", "full"]

# Long enough for a ranked result to go first, and for a loss to be judged.
_AFTER_A_GAME_MS = 1500
_FIRST_RETRY_MS, _LONGEST_RETRY_MS = 1000, 15_000


class Sync:
    """Decides when to sync. It waits for `transfer`, a backup's import, to finish first."""

    def __init__(
        self, account: Account, store: Store, history: History, time: TimeSource, transfer: Job
    ) -> None:
        self._account = account
        self._store = store
        self._history = history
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
        if self._exchange:
            self._exchange.hurried = True
        self._job.start(self._run)

    def soon(self) -> None:
        if self.on:
            self._in(_AFTER_A_GAME_MS)

    def _in(self, milliseconds: int) -> None:
        due = asyncio.get_event_loop().time() + milliseconds / 1000
        if self._timer is None or due < self._due:
            if self._timer:
                self._timer.cancel()
            self._timer, self._due = later(milliseconds, self.now), due

    async def _run(self) -> None:
        while self._wanted and self.on and not self._transfer.busy:
            self._wanted = False
            exchange = self._exchange_for_player()
            status = await self._attempt(exchange)
            if exchange.player == self._account.player:
                self._end_with(status)

    async def _attempt(self, exchange: "Exchange") -> Status:
        compare, self._compare = self._compare, False
        try:
            await exchange.run(compare=compare)
        except StorageError:
            return "no_storage"
        except ApiError as error:
            if error.code == "sync_off":
                await self._account.refresh()
            return "offline"
        finally:
            self._report(None)
        return "full" if exchange.full else "done"

    def _end_with(self, status: Status) -> None:
        if status == "full" != self.status:
            self.filled.emit()
        self.status = status
        if status in ("done", "full"):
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

        if self._exchange is None or self._exchange.player != self._account.player:
            self.status = "unchecked"
            self._exchange = Exchange(
                self._account, self._store, self._history, self._time, self.pace, self._report
            )
        return self._exchange
