"""A backup of any version, as bundles of facts."""

import zlib
from collections.abc import AsyncIterator
from typing import Any

from ui.game import keys
from ui.game.save_format import group_parts
from ui.kit.storage import UNREADABLE, Facts
from ui.records.backup.format import END, FORMAT, VERSION, BackupError, File
from ui.records.backup.json_stream import JsonStream
from ui.records.ledger import readable_records
from ui.records.results import as_unsent

_FIRST_VERSION_ASIDE = f"{keys.ASIDE}backup/"


class BackupReader:
    """One pass over a file. `header` is complete once `bundles` has run to its end."""

    def __init__(self, file: File) -> None:
        self._json = JsonStream(file)
        self.header: dict[str, Any] = {}

    @property
    def progress(self) -> float:
        return self._json.progress

    async def bundles(self) -> AsyncIterator[Facts]:
        """Raises BackupError, or OSError if the file cannot be read."""
        try:
            async for bundle in self._read():
                if not all(isinstance(value, str) for value in bundle.values()):
                    raise BackupError("damaged")
                yield bundle
        except BackupError:
            raise
        except zlib.error as error:
            raise BackupError("damaged") from error
        except UNREADABLE as error:
            ours = self.header.get("format") == FORMAT
            raise BackupError("damaged" if ours else "unknown") from error

    async def _read(self) -> AsyncIterator[Facts]:
        header, has_records = self.header, False
        async for name in self._json.members():
            if name == "records":
                has_records = True
                async for bundle in self._first_version_records():
                    yield bundle
            else:
                header[name] = await self._json.value()
            if header.get("format") == FORMAT and header.get("version", VERSION) > VERSION:
                raise BackupError("newer")
        if header.get("format") != FORMAT:
            raise BackupError("unknown")
        header["settings"] = dict(header["settings"])
        if header["version"] == VERSION:
            while (bundle := await self._json.value()) != END:
                yield bundle
        elif header["version"] == 1 and has_records:
            for entry in header["results"]:
                yield as_unsent(entry)
        else:
            raise BackupError("damaged")
        # Reading to the very end also checks gzip's checksum.
        if await self._json.peek():
            raise BackupError("damaged")

    async def _first_version_records(self) -> AsyncIterator[Facts]:
        """Version 1 lists every record before any log, so the records wait here for theirs."""
        halves: dict[str, Facts] = {}
        saves: Facts = {}
        async for name in self._json.members():
            value = await self._json.value()
            key = _own_key(name, value)
            fact = {key: value}
            if key.startswith(keys.SAVES):
                saves |= fact
            elif not key.startswith((keys.RECORDS, keys.LOGS)):
                yield fact
            elif (game_id := key.rpartition("/")[2]) in halves:
                yield halves.pop(game_id) | fact
            else:
                halves[game_id] = fact
        for half in halves.values():
            yield half
        for (slot, game_id), parts in group_parts(saves).items():
            yield {keys.save_folder(slot, game_id) + part: text for part, text in parts.items()}


def _own_key(key: str, value: str) -> str:
    """A version 1 tab that outlived an update set aside the newer records, which we can read."""
    original = key.removeprefix(_FIRST_VERSION_ASIDE)
    if original != key and any(r.key == original for r in readable_records({original: value})):
        return original
    return key
