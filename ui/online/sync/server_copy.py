"""The calls that read and add to the server's copy of a player's records. See docs/sync.md."""

import zlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ui.kit import compression
from ui.online.account import Account
from ui.online.api import UNREACHABLE, ApiError
from ui.storage.database import Facts, compact_json

SIGNED_OUT = "signed_out"


class Page(NamedTuple):
    records: list[Facts]
    # The position of the last of them.
    last: int


class ServerCopy:
    """Positions run from 1, with gaps where games were erased. Every method raises ApiError."""

    def __init__(self, account: Account, player: str) -> None:
        self._account = account
        self._player = player
        # The positions of the last record that this device has taken, and of the server's newest.
        self.taken = self.total = 0
        # Identifies the server's newest record. If the server loses that record, it refuses calls
        # that send this.
        self.known = ""
        # The server has next to no room left, so other devices may hold games that it lacks.
        self.full = False

    async def names(self, progressed: Callable[[], object]) -> dict[str, int]:
        """The position of each record, by its name."""
        names: dict[str, int] = {}
        last = 0
        while (page := await self._call("GET", f"names?after={last}&", "positions"))["positions"]:
            names.update(zip(page["names"], page["positions"], strict=True))
            if (last := page["positions"][-1]) >= self.total:
                break
            progressed()
        return names

    async def next_page(self, limit: int) -> Page:
        """The records after those taken. The caller moves `taken` on once they are stored."""
        reply = await self._call("GET", f"records?after={self.taken}&limit={limit}&", "positions")
        self.full = bool(reply.get("full"))
        return Page(reply["records"], max(reply["positions"], default=self.taken))

    async def add(self, bundles: Iterable[Facts]) -> None:
        lines = "".join(f"{compact_json(bundle)}\n" for bundle in bundles)
        body = zlib.compress(lines.encode(), compression.LEVEL, wbits=compression.GZIP)
        reply = await self._call("POST", "records?", "added", body)
        if self.taken + reply["added"] == self.total:
            # Nothing came in between, so there is no need to fetch these back.
            self.taken = self.total

    async def _call(
        self, method: str, path: str, field: str, body: bytes | None = None
    ) -> dict[str, Any]:
        self._check_player()
        reply = await self._account.call(method, f"sync/{path}known={self.known}", body)
        self._check_player()
        if not {field, "total", "known"} <= reply.keys():
            raise ApiError(UNREACHABLE)
        self.total, self.known = reply["total"], reply["known"]
        return reply

    def _check_player(self) -> None:
        if self._account.player != self._player:
            raise ApiError(SIGNED_OUT)
