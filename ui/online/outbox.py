"""The ranked results that wait to be sent, and their answers. ui/static/outbox sends them."""

import asyncio
from collections.abc import Awaitable, Sequence
from typing import Protocol

from ui.kit.signal import Signal
from ui.kit.tasks import later, spawn
from ui.online.api import Api
from ui.records.unsent_results import Entry
from ui.storage.database import StorageError
from ui.storage.players import GUEST

_NUDGE_MS = 1000


class Courier(Protocol):
    """The script that stores, sends and retries results, with or without a page."""

    def add(self, entry: Entry) -> Awaitable[bool]:
        """Store a result and have it sent. It starts at once, and says whether it is on disk."""

    async def read(self) -> tuple[list[Entry], list[Entry]]:
        """The waiting results and the answers. Raises StorageError."""

    def nudge(self, afresh: bool) -> None:
        """Send what is due. With `afresh`, do not wait out the backoff."""

    def mark_seen(self, ids: Sequence[str]) -> None: ...

    async def note_decision(self, game_id: str, status: str) -> None:
        """Keep a time's new status with its answer, which then counts as not yet seen."""


class Outbox:
    """It sends the results of everyone who has played here, and shows only the player's own."""

    def __init__(self, courier: Courier, api: Api) -> None:
        self._courier = courier
        self._api = api
        self._player = GUEST
        self._waiting: list[Entry] = []
        self._answers: list[Entry] = []
        # A hidden page announces no answers, and leaves them for a visible tab.
        self.visible = True
        # The id of the result whose verdict the result card shows.
        self.on_screen: str | None = None
        self.changed: Signal[[]] = Signal()
        # Answers have come that the player should hear of.
        self.answered: Signal[[list[Entry]]] = Signal()
        # An answer of any kind has come, so the player's profile may have changed.
        self.settled: Signal[[]] = Signal()
        self._sent_from_here: set[str] = set()
        self._told: set[str] = set()
        self._nudge: asyncio.Handle | None = None
        self._reading = self._read_again = False

    @property
    def waiting(self) -> list[Entry]:
        return _of(self._player, self._waiting)

    @property
    def answers(self) -> list[Entry]:
        return _of(self._player, self._answers)

    def show_for(self, player: str) -> None:
        if player != self._player:
            self._player = player
            self.refresh()

    def add(self, entry: Entry) -> Awaitable[bool]:
        """Store a result and have it sent. It starts at once, and says whether it is on disk."""
        self._sent_from_here.add(entry["id"])
        # The address is always this site's own, even for an entry from a backup.
        address = self._api.address(f"ranked/{entry['id']}/result")
        storing = self._courier.add({**entry, "url": address})

        async def stored() -> bool:
            on_disk = bool(await storing)
            self.refresh()
            return on_disk

        return spawn(stored())

    def entry(self, game_id: str) -> Entry | None:
        return next((e for e in (*self._answers, *self._waiting) if e["id"] == game_id), None)

    async def waiting_for(self, player: str) -> list[Entry]:
        """A player's waiting results as they are now. Raises StorageError."""
        waiting, _ = await self._courier.read()
        return _of(player, waiting)

    async def own_answers(self) -> list[Entry]:
        """The player's answers as they are now. Raises StorageError."""
        _, answers = await self._courier.read()
        return _of(self._player, answers)

    async def note_decision(self, game_id: str, status: str) -> None:
        await self._courier.note_decision(game_id, status)
        self._told.discard(game_id)
        self.refresh()

    def send_now(self) -> None:
        self._courier.nudge(True)
        self.refresh()

    def refresh(self) -> None:
        """Read the outbox again. Requests that come during a read are met by one more."""
        self._read_again = True
        if not self._reading:
            self._reading = True
            spawn(self._read())

    async def _read(self) -> None:
        try:
            while self._read_again:
                self._read_again = False
                self._waiting, self._answers = await self._courier.read()
                self.changed.emit()
                self._tell_of_answers()
        except StorageError:
            # What was last read stays on show, and the script goes on trying to send.
            pass
        finally:
            self._reading = False
        if self._waiting and self._nudge is None:
            self._nudge = later(_NUDGE_MS, self._keep_nudging)

    def _keep_nudging(self) -> None:
        """Wake the service worker regularly, as its own timers stop when the browser stops it."""
        self._nudge = None
        if self._waiting and self.visible:
            self._courier.nudge(False)
            self._nudge = later(_NUDGE_MS, self._keep_nudging)

    def _tell_of_answers(self) -> None:
        # If another tab has stored a moderator's decision, show the answer again.
        self._told &= {answer["id"] for answer in self._answers if not answer["seen"]}
        unseen = [a for a in self.answers if not a["seen"] and a["id"] not in self._told]
        if not self.visible or not unseen:
            return
        ids = [answer["id"] for answer in unseen]
        self._told.update(ids)
        self._courier.mark_seen(ids)
        self.settled.emit()
        if news := [answer for answer in unseen if self._is_news(answer)]:
            self.answered.emit(news)
        self._sent_from_here.difference_update(ids)

    def _is_news(self, answer: Entry) -> bool:
        """An answer is announced unless it is on screen, or is a loss that was sent at once."""
        at_once = answer["id"] in self._sent_from_here and not answer["attempts"]
        routine = at_once and not answer["game"]["won"] and "error" not in answer
        return answer["id"] != self.on_screen and not routine


def _of(player: str, entries: list[Entry]) -> list[Entry]:
    # An entry that names no player is from an older release, and may be anyone's.
    return [entry for entry in entries if entry["game"].get("player", player) == player]
