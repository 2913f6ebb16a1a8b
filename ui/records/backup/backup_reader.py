"""A backup as bundles of facts, within the limits that docs/storage.md gives."""

import zlib
from collections import Counter
from collections.abc import AsyncIterator
from typing import Any

from ui.game.saves.save_format import HEADER
from ui.records.backup.backup_format import (
    END,
    FORMAT,
    MOST_HELD_CHARACTERS,
    VERSION,
    BackupError,
    BackupFile,
)
from ui.records.backup.json_stream import JsonStream
from ui.records.backup.old.first_backup import first_version_bundles
from ui.records.unsent_results import as_unsent
from ui.storage import keys
from ui.storage.database import UNREADABLE, Facts

_MOST_FACTS = 3_000_000
# The page reads a whole slot when it starts.
_MOST_GAMES_IN_A_SLOT, _MOST_PARTS_IN_A_SLOT = 100, 250_000


class BackupReader:
    """One pass over a file. `header` is complete once `bundles` has run to its end."""

    def __init__(self, file: BackupFile) -> None:
        self._json = JsonStream(file)
        self.header: dict[str, Any] = {}
        self._facts_read = self._saved_characters = 0
        self._games, self._parts = Counter[str](), Counter[str]()

    @property
    def progress(self) -> float:
        return self._json.progress

    async def bundles(self) -> AsyncIterator[Facts]:
        """Raises BackupError, or OSError if the file cannot be read."""
        try:
            async for bundle in self._read():
                yield bundle
        except zlib.error as error:
            raise BackupError("damaged") from error
        except UNREADABLE as error:
            if self.header.get("format") != FORMAT:
                raise BackupError("unknown") from error
            raise error if isinstance(error, BackupError) else BackupError("damaged") from None

    async def _read(self) -> AsyncIterator[Facts]:
        header, has_records = self.header, False
        async for name in self._json.members():
            if name == "records":
                has_records = True
                async for bundle in first_version_bundles(self._facts()):
                    yield bundle
            else:
                header[name] = await self._json.value()
            if header.get("version", VERSION) > VERSION and "format" in header:
                raise BackupError("newer")
        header["settings"] = dict(header["settings"])
        if header["format"] != FORMAT or has_records != (header["version"] == 1):
            raise BackupError("damaged")
        if has_records:
            for entry in header["results"]:
                yield as_unsent(entry)
        else:
            while (bundle := await self._line()) != END:
                yield bundle
        # Reading to the very end also checks gzip's checksum.
        if await self._json.peek():
            raise BackupError("damaged")

    async def _line(self) -> dict[str, Any]:
        bundle, size = {}, 0
        async for key, value in self._facts():
            bundle[key] = value
            size += len(key) + len(str(value))
            if size > MOST_HELD_CHARACTERS or len(bundle) > _MOST_PARTS_IN_A_SLOT:
                raise BackupError("too_large")
        if not bundle or (bundle.keys() & END and bundle != END):
            raise BackupError("damaged")
        return bundle

    async def _facts(self) -> AsyncIterator[tuple[str, Any]]:
        async for key in self._json.members():
            value = await self._json.scalar()
            if not isinstance(value, str) and {key: value} != END:
                raise BackupError("damaged")
            self._count(key, str(value))
            yield key, value

    def _count(self, key: str, value: str) -> None:
        self._facts_read += 1
        fits = self._facts_read <= _MOST_FACTS
        if key.startswith(keys.SAVES):
            slot = key.split("/")[1]
            self._games[slot] += key.endswith(f"/{HEADER}")
            self._parts[slot] += 1
            self._saved_characters += len(key) + len(value)
            fits &= self._games[slot] <= _MOST_GAMES_IN_A_SLOT
            fits &= self._parts[slot] <= _MOST_PARTS_IN_A_SLOT
            fits &= self._saved_characters <= MOST_HELD_CHARACTERS
        if not fits:
            raise BackupError("too_large")
