"""Where games are kept: strings under keys that are read and dropped by prefix."""

import asyncio
import json
from collections.abc import Iterable, Mapping
from typing import Protocol


class Store(Protocol):
    async def read(self, prefix: str) -> dict[str, str]:
        """Everything under a prefix, in the order of its keys."""

    def write(self, put: Mapping[str, str], drop: Iterable[str] = ()) -> "asyncio.Future[bool]":
        """Drop some prefixes and then put some values, all or nothing.

        It starts at once, after every earlier write. The result says whether it worked.
        """


class MemoryStore:
    """Keeps the game playable, until the page closes, where the browser refuses storage."""

    def __init__(self) -> None:
        self.values: dict[str, str] = {}

    async def read(self, prefix: str) -> dict[str, str]:
        return {key: self.values[key] for key in sorted(self.values) if key.startswith(prefix)}

    def write(self, put: Mapping[str, str], drop: Iterable[str] = ()) -> "asyncio.Future[bool]":
        if prefixes := tuple(drop):
            self.values = {k: v for k, v in self.values.items() if not k.startswith(prefixes)}
        self.values.update(put)
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        done.set_result(True)
        return done


# What reading a damaged or unknown record can raise.
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)

compact_json = json.JSONEncoder(separators=(",", ":")).encode
