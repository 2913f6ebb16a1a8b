"""One file of everything on this device. The format is in docs/storage.md."""

import json
import re
from collections.abc import Generator, Mapping, Sequence
from typing import Any, NamedTuple

from engine import LEVELS, Game
from ui.game.log import Log
from ui.game.save_format import restore
from ui.game.setup import Setup
from ui.kit.device import Preferences, TimeSource
from ui.kit.storage import UNREADABLE, Store, compact_json
from ui.kit.translation import Message
from ui.records.history import Record
from ui.settings import NAMES, PREFIX, is_valid

FORMAT = "minesweeper-backup"
VERSION = 1
MAX_MEGABYTES = 200

# Records that are copied as they are, with nothing in them to check.
_OPAQUE = ("aside/", "helped/")
_KEPT = ("game/", "log/", "save/", *_OPAQUE)
_GAME_FIELDS = {"mode": str, "won": bool, "time_ms": int, "ended": int}


class BackupError(ValueError):
    def __init__(self, reason: str, **values: object) -> None:
        super().__init__(reason)
        self.message = Message(f"backup.{reason}", values)


class Backup(NamedTuple):
    """`records` are the store's, and `results` are ranked results that wait to be sent."""

    records: dict[str, str]
    settings: dict[str, Any]
    results: list[dict[str, Any]]


async def gather(
    store: Store, preferences: Preferences, results: Sequence[Mapping[str, Any]]
) -> Backup:
    records: dict[str, str] = {}
    for prefix in _KEPT:
        records |= await store.read(prefix)
    settings = {}
    for name in NAMES:
        try:
            settings[name] = json.loads(preferences.get(PREFIX + name) or "")
        except ValueError:
            continue
    waiting = [
        {name: entry[name] for name in ("id", "ticket", "body", "game")} for entry in results
    ]
    return Backup(records, settings, waiting)


def write_backup(backup: Backup, time: TimeSource) -> Generator[float, None, bytes]:
    """Damaged records go in as set aside: kept, but no reason to refuse the whole file later."""
    damaged = yield from _damaged_keys(backup.records, time)
    records = {
        f"aside/backup/{key}" if key in damaged else key: str(value)
        for key, value in backup.records.items()
    }
    stamps = {"format": FORMAT, "version": VERSION, "made_at": time.wall()}
    return compact_json(stamps | backup._replace(records=records)._asdict()).encode()


def read_backup(data: bytes, time: TimeSource) -> Generator[float, None, Backup]:
    """Check all of a file before any of it is used."""
    try:
        content = json.loads(data)
        is_backup = content["format"] == FORMAT
    except UNREADABLE as error:
        raise BackupError("damaged" if FORMAT.encode() in data[:200] else "unknown") from error
    if not is_backup:
        raise BackupError("unknown")
    if isinstance(content.get("version"), int) and content["version"] > VERSION:
        raise BackupError("newer")
    try:
        backup = Backup(
            dict(content["records"]), dict(content["settings"]), list(content["results"])
        )
        sound = content["version"] == VERSION and all(map(_is_result, backup.results))
    except UNREADABLE as error:
        raise BackupError("damaged") from error
    if not sound or not all(isinstance(value, str) for value in backup.records.values()):
        raise BackupError("damaged")
    if (yield from _damaged_keys(backup.records, time)):
        raise BackupError("damaged")
    return backup


async def merge(backup: Backup, store: Store, preferences: Preferences) -> list[Record]:
    """Add what this device lacks, and return the new games. What it has stays as it is."""
    finished = {key.rpartition("/")[2] for key in await store.read("game/")}
    saved = {key.split("/")[2] for key in await store.read("save/")}
    set_aside = await store.read("aside/")

    def is_new(key: str) -> bool:
        if key.startswith(_OPAQUE):
            return key not in set_aside
        if key.startswith("save/"):
            return key.split("/")[2] not in finished and key.split("/")[2] not in saved
        return key.rpartition("/")[2] not in finished

    new = {key: value for key, value in backup.records.items() if is_new(key)}
    if not await store.write(new):
        raise BackupError("full")
    for name, value in backup.settings.items():
        if is_valid(name, value) and preferences.get(PREFIX + name) is None:
            preferences.set(PREFIX + name, json.dumps(value))
    return [Record.from_json(value) for key, value in new.items() if key.startswith("game/")]


def _is_result(entry: Mapping[str, Any]) -> bool:
    # The id becomes part of an address.
    plain = all(re.fullmatch(r"[\w.-]+", entry[name], re.ASCII) for name in ("id", "ticket"))
    described = all(isinstance(entry["game"][name], kind) for name, kind in _GAME_FIELDS.items())
    return plain and described and isinstance(entry["body"], str)


def _damaged_keys(records: Mapping[str, str], time: TimeSource) -> Generator[float, None, set[str]]:
    damaged = set()
    saves: dict[str, dict[str, str]] = {}
    for done, (key, value) in enumerate(records.items()):
        try:
            if key.startswith("save/"):
                _, slot, play_id, part = key.split("/", 3)
                saves.setdefault(f"save/{slot}/{play_id}/", {})[part] = value
            elif key.startswith("log/"):
                Game(*Log.from_json(value))
            elif not key.startswith(_OPAQUE) and Record.from_json(value).key != key:
                damaged.add(key)
        except UNREADABLE:
            damaged.add(key)
        yield done / len(records)
    for prefix, parts in saves.items():
        try:
            # Any setup will do: a save brings its own spec.
            restore("", Setup(LEVELS["beginner"]), dict(sorted(parts.items())), time)
        except UNREADABLE:
            damaged.update(prefix + part for part in parts)
    return damaged
