"""A power cut keeps only what has been synced to the disk."""

import os

from server.commands.cli import main
from server.storage.database import Database

FULL = 2


def test_every_sqlite_connection_syncs_each_commit(sqlite_url):
    database = Database(sqlite_url, 1000)
    with database.read() as first, database.read() as second:
        for connection in (first, second):
            assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == FULL
            assert connection.exec_driver_sql("PRAGMA fullfsync").scalar()
    database.close()


def test_a_backup_and_then_its_folder_are_synced(sqlite_url, tmp_path, monkeypatch):
    (tmp_path / "server.sqlite3").touch()
    copy, synced = tmp_path / "backups" / "copy.sqlite3", []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    assert main(["backup", str(copy), "--database", sqlite_url]) == 0
    assert synced == [copy.stat().st_ino, copy.parent.stat().st_ino]
