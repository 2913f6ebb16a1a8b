"""A quick way to read the kinds of fact that a player has thousands of.

The value under such a key never changes. So values that have been parsed are kept in memory, and
stored many to a pack. Every reading counts the stored keys and reads those that it lacks, so a pack
that is old or missing costs time and nothing else. A write that drops facts must drop their packs.
"""

import asyncio
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from engine.slices import batches
from ui.game.saves.replacements import Replacement
from ui.records.record import Record
from ui.storage import keys
from ui.storage.database import UNREADABLE, Facts, compact_json
from ui.storage.store import Store

# Raise the number when a pack takes another form. A new field needs no new number, as a pack with
# too few or too many columns is dropped when it is read.
_PACKS = f"{keys.PACKS}4.1/"
_LEAST_IN_A_PACK, _MOST_IN_A_PACK = 40, 1000
_PACKS_IN_A_PAGE = 30
# More than this are quicker to read page by page than key by key.
_MOST_READ_BY_KEY = 400

# The facts of one folder, by the rest of their keys. An undoing, or what cannot be read, is None.
Rows = dict[str, Any]


class _Kind(NamedTuple):
    from_fields: Callable[[Any], tuple[Any, ...]]
    parse: Callable[[str], tuple[Any, ...]]


_KINDS = {
    # No screen shows a seed, and it would be a third of a pack.
    keys.RECORDS: _Kind(Record._make, lambda text: Record.from_json(text)._replace(seed=None)),
    keys.REPLACEMENTS: _Kind(Replacement._make, Replacement.from_json),
    keys.JUDGEMENTS: _Kind(tuple, lambda cause: (cause,)),
}


def packs_under(folder: str) -> str:
    return _PACKS + folder


def packs_of(facts: Mapping[str, str]) -> Facts:
    """What to store with many new facts, so that even their first reading is quick."""
    folders: dict[str, Facts] = {}
    for key, text in facts.items():
        if key.startswith(tuple(_KINDS)):
            folders.setdefault(_folder_of(key), {})[key] = text
    packs: Facts = {}
    for folder, some in folders.items():
        packs |= _packed(folder, _parsed(folder, some))
    return packs


class FactCache:
    """`report` is told what share of a long reading is done. Every reading raises StorageError."""

    def __init__(self, store: Store, report: Callable[[float], object]) -> None:
        self.store = store
        self._report = report
        self._folders: dict[str, Rows] = {}

    def forget(self) -> None:
        """For when facts have been taken away, as a count of them would then prove nothing."""
        self._folders = {}

    async def kind(self, prefix: str) -> Rows:
        """Every folder of a kind."""
        folders = await self.store.folders(prefix)
        rows: Rows = {}
        for some in await asyncio.gather(*map(self.folder, folders)):
            rows |= some
        return rows

    async def folder(self, folder: str) -> Rows:
        """The result must not be changed."""
        store, folders = self.store, self._folders
        known = (
            self._unpacked(folder) if folder not in folders else asyncio.sleep(0, folders[folder])
        )
        rows, count = await asyncio.gather(known, store.count(folder))
        # An id starts with its time, so new facts nearly always come last.
        names = [*rows, *await self._names(folder, max(rows, default=""))]
        if len(names) != count:
            names = await self._names(folder)
        elif len(names) == len(rows):
            folders[folder] = rows
            return rows
        folders[folder], packs = await self._completed(folder, rows, names)
        for key, text in packs.items():
            await store.write_cache({key: text})
        if packs and folders is not self._folders:
            # Some of these facts may have been erased since they were read.
            await store.write_cache({}, packs)
        return folders[folder]

    async def _names(self, folder: str, after: str = "") -> list[str]:
        found = await self.store.keys(folder, after and folder + after)
        return [key.removeprefix(folder) for key in found]

    async def _completed(self, folder: str, known: Rows, names: list[str]) -> tuple[Rows, Facts]:
        """The rows with these names, and packs of those that were not known."""
        store, missing = self.store, {folder + name for name in names if name not in known}
        if len(names) - len(missing) < len(known):
            # Nothing of an erased game may stay behind in a pack.
            await store.write_cache({}, [packs_under(folder)])
        new: Rows = {}
        if len(missing) <= _MOST_READ_BY_KEY:
            new = _parsed(folder, await store.read_each(missing))
        else:
            async for page in store.pages(folder, _MOST_IN_A_PACK):
                new |= _parsed(folder, {key: page[key] for key in page if key in missing})
                self._report(len(new) / len(missing))
        rows = known | new
        if len(rows) != len(names):
            rows = {name: rows[name] for name in names if name in rows}
        return rows, _packed(folder, new)

    async def _unpacked(self, folder: str) -> Rows:
        kind, spoilt = _kind_of(folder), []
        rows: Rows = {}
        async for page in self.store.pages(packs_under(folder), _PACKS_IN_A_PAGE):
            for key, text in page.items():
                try:
                    rows |= _from_pack(kind, text)
                except UNREADABLE:
                    spoilt.append(key)
        if spoilt:
            await self.store.write_cache({}, spoilt)
        return rows


def _folder_of(key: str) -> str:
    return "/".join(key.split("/")[:2]) + "/"


def _kind_of(folder: str) -> _Kind:
    return _KINDS[folder[: folder.find("/") + 1]]


def _parsed(folder: str, facts: Mapping[str, str]) -> Rows:
    parse = _kind_of(folder).parse
    rows: Rows = dict.fromkeys(key.removeprefix(folder) for key in facts)
    for key, text in facts.items():
        with suppress(*UNREADABLE):
            rows[key.removeprefix(folder)] = parse(text)
    return rows


def _packed(folder: str, rows: Rows) -> Facts:
    """A pack is the names that have no row, the other names, and a column for each field."""
    packs = {}
    for some in batches(rows, _MOST_IN_A_PACK):
        names, blank = [n for n in some if rows[n]], [n for n in some if not rows[n]]
        if len(names) >= _LEAST_IN_A_PACK:
            columns = zip(*map(rows.__getitem__, names), strict=True)
            # Most fields are the same in every game, and are then written once.
            short = (each[:1] if each.count(each[0]) == len(each) else each for each in columns)
            text = compact_json([blank, names, *short])
            packs[packs_under(folder) + sha256(text.encode()).hexdigest()[:12]] = text
    return packs


def _from_pack(kind: _Kind, text: str) -> Rows:
    blank, names, *short = json.loads(text)
    columns = [column * len(names) if len(column) == 1 else column for column in short]
    rows = map(kind.from_fields, zip(*columns, strict=True))
    return dict.fromkeys(blank) | dict(zip(names, rows, strict=True))
