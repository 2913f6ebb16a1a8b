"""The files in `../fixtures` were written by a release and are never changed: add new ones."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from server.storage.tables import metadata
from tests.server.clients import Caller, ok

DUMPS = sorted((Path(__file__).parents[1] / "fixtures").glob("database-*.sql"))


def includes(reply, recorded):
    """Whether a reply still says all that it once did. It may have gained fields."""
    if isinstance(recorded, dict):
        return all(key in reply and includes(reply[key], value) for key, value in recorded.items())
    if isinstance(recorded, list):
        return len(reply) == len(recorded) and all(map(includes, reply, recorded))
    return reply == recorded


def test_the_migrations_build_the_tables_that_the_code_uses(services):
    with services.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_a_released_database_still_answers_as_it_did(dump, start_app, clock, tmp_path):
    with closing(sqlite3.connect(tmp_path / "server.sqlite3")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    recording = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    clock.now = recording["now"]
    http = start_app()
    for call in recording["calls"]:
        reply = ok(
            Caller(http, call["bearer"]).send(
                call["method"], call["path"], call["body"], **call["query"]
            )
        )
        assert includes(reply, call["reply"]), (call["path"], reply)
