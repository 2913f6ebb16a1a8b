"""A version 1 backup has all its facts in one object, with every record before any log."""

from collections.abc import AsyncIterator

from ui.records.backup.backup_format import MOST_HELD_CHARACTERS, BackupError
from ui.records.merging.bundles import save_bundles
from ui.storage import keys
from ui.storage.database import Facts

# A version 1 tab that outlived an update set aside the newer records, which we can read.
_SET_ASIDE = f"{keys.ASIDE}backup/{keys.RECORDS}"


async def first_version_bundles(facts: AsyncIterator[tuple[str, str]]) -> AsyncIterator[Facts]:
    """Raises BackupError if too much has to wait for its other half."""
    halves: dict[str, Facts] = {}
    saves: Facts = {}
    waiting = 0
    async for key, value in facts:
        if key.startswith(_SET_ASIDE) and "." in key:
            key = keys.RECORDS + key.removeprefix(_SET_ASIDE)
        if key.startswith(keys.SAVES):
            saves[key] = value
        elif not key.startswith((keys.RECORDS, keys.LOGS)):
            yield {key: str(value)}
        elif half := halves.pop(record_id := key.rpartition("/")[2], None):
            waiting -= sum(map(len, half.values()))
            yield half | {key: value}
        elif (waiting := waiting + len(value)) > MOST_HELD_CHARACTERS:
            raise BackupError("too_large")
        else:
            halves[record_id] = {key: value}
    for bundle in (*halves.values(), *save_bundles(saves)):
        yield bundle
