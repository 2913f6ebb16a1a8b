"""What storage is: strings under keys. A name that ends in a slash is a folder of keys."""

import asyncio
import json
from collections.abc import Awaitable, Collection, Mapping, Sequence
from typing import Any, Protocol

from ui.kit.signal import Signal

# Keys and their values.
Facts = dict[str, str]

# What reading a damaged or unknown value can raise.
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)

compact_json = json.JSONEncoder(separators=(",", ":")).encode

_MOST_KEYS_NAMED = 8


class StorageError(Exception):
    """Storage did not answer. That says nothing about what it holds."""


class Database(Protocol):
    """IndexedDB, in a browser. Calls take effect in the order in which they are made."""

    # Another tab changed the keys under this prefix.
    changed_elsewhere: Signal[[str]]

    async def read(self, prefixes: Sequence[str]) -> Facts:
        """Everything under some prefixes, each in the order of its keys. Raises StorageError."""

    async def page(self, prefix: str, after: str, count: int) -> Facts:
        """The first few keys under a prefix that come after a key. Raises StorageError."""

    async def keys(self, prefix: str, after: str, count: int) -> list[str]:
        """The keys of a `page`, without the cost of their values. Raises StorageError."""

    async def count(self, prefix: str) -> int:
        """How many keys are under a prefix. It costs the page no work. Raises StorageError."""

    def write(self, put: Mapping[str, str], drop: Sequence[str]) -> Awaitable[bool]:
        """Drop some keys and folders, then put some values, all or nothing. It starts at once."""

    async def reopen(self) -> None:
        """Connect again, if that can be done."""


class MemoryDatabase:
    """Keeps the game playable, until the page closes, where the browser forbids storage."""

    def __init__(self) -> None:
        self.values: Facts = {}
        self.changed_elsewhere: Signal[[str]] = Signal()

    async def read(self, prefixes: Sequence[str]) -> Facts:
        wanted = tuple(prefixes)
        return {key: self.values[key] for key in sorted(self.values) if key.startswith(wanted)}

    async def page(self, prefix: str, after: str, count: int) -> Facts:
        return {key: self.values[key] for key in self._keys_after(prefix, after)[:count]}

    async def keys(self, prefix: str, after: str, count: int) -> list[str]:
        return self._keys_after(prefix, after)[:count]

    async def count(self, prefix: str) -> int:
        return sum(key.startswith(prefix) for key in self.values)

    def write(self, put: Mapping[str, str], drop: Sequence[str]) -> Awaitable[bool]:
        drop_from(self.values, drop)
        self.values.update(put)
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        done.set_result(True)
        return done

    async def reopen(self) -> None:
        """There is no connection to lose."""

    def _keys_after(self, prefix: str, after: str) -> list[str]:
        return sorted(key for key in self.values if key.startswith(prefix) and key > after)


def drop_from(values: dict[str, Any], names: Collection[str]) -> None:
    for name in names:
        values.pop(name, None)
    if folders := tuple(name for name in names if name.endswith("/")):
        for key in [key for key in values if key.startswith(folders)]:
            del values[key]


def under(facts: Mapping[str, str], prefix: str) -> Facts:
    return {key: value for key, value in facts.items() if key.startswith(prefix)}


def describe_change(keys: Collection[str], depth: int = 1) -> list[str]:
    """A few prefixes that cover all these keys, for telling others what has changed."""
    if len(keys) <= _MOST_KEYS_NAMED:
        return list(keys)
    return sorted({"/".join(key.split("/", depth)[:depth]) for key in keys})


def overlaps(one: str, other: str) -> bool:
    """Whether a key could be under both prefixes."""
    return one.startswith(other) or other.startswith(one)
