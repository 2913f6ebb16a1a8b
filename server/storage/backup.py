"""Copying a SQLite database while it is in use."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from server.errors import SetupError


def back_up(source: Path, target: Path) -> None:
    """Write one moment of `source` as a single file. An older copy stays until the new is whole."""
    live_files = [Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")]
    if target.resolve() in live_files:
        raise SetupError(f"{target} is the database itself")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder) / "backup"
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(draft)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
        _sync_folder(target.parent)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise SetupError(f"cannot back up {source} to {target}: {reason}") from error


def _sync_folder(folder: Path) -> None:
    """Until then, a power cut could undo a rename. Not every system can do this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
