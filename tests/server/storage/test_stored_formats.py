"""The files in `../fixtures` were written by a release and are never changed: add new ones."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, create_engine, delete, func, insert, select

from server.storage import migrate
from server.storage.database import Database
from server.storage.tables import metadata
from tests.server.clients import Caller, ok
from tests.server.sync.test_records import add, everything, game

DUMPS = sorted((Path(__file__).parents[1] / "fixtures").glob("database-*.sql"))


def includes(reply, recorded):
    """Whether a reply still says all that it once did. It may have gained fields."""
    if isinstance(recorded, dict):
        return all(key in reply and includes(reply[key], value) for key, value in recorded.items())
    if isinstance(recorded, list):
        return len(reply) == len(recorded) and all(map(includes, reply, recorded))
    return reply == recorded


def load(dump, database_url, tmp_path):
    """Leave the database as the dump's release would have, and return that release's calls."""
    file = tmp_path / "server.sqlite3"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    if not database_url.startswith("sqlite"):
        copy_to_postgres(file, database_url, version=dump.stem.removeprefix("database-"))
    return json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))


def migrations_on(connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(migrate.__file__).with_name("migrations")))
    return config


def copy_to_postgres(file, database_url, version):
    source, tables = create_engine(f"sqlite:///{file}"), MetaData()
    with closing(Database(database_url, 5000)) as database, database.exclusive() as target:
        command.upgrade(migrations_on(target), version)
        tables.reflect(target)
        with source.connect() as rows:
            for table in tables.sorted_tables:
                target.execute(delete(table))
                for row in rows.execute(select(table)).mappings():
                    target.execute(insert(table), row)
        for name in ("audit_log", "classic_games"):
            sequence = func.pg_get_serial_sequence(name, "id")
            target.execute(select(func.setval(sequence, func.max(tables.tables[name].c.id))))
    source.dispose()


def test_the_migrations_build_the_tables_that_the_code_uses(services):
    with services.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_a_released_database_still_answers_as_it_did(
    dump, database_url, start_app, clock, tmp_path
):
    recording = load(dump, database_url, tmp_path)
    clock.now = recording["now"]
    http = start_app()
    for call in recording["calls"]:
        reply = ok(
            Caller(http, call["bearer"]).send(
                call["method"], call["path"], call["body"], **call["query"]
            )
        )
        assert includes(reply, call["reply"]), (call["path"], reply)


def test_an_account_of_version_1_syncs_pairs_and_plays(database_url, start_app, clock, tmp_path):
    recording = load(DUMPS[0], database_url, tmp_path)
    clock.now = recording["now"]
    http = start_app()
    ada = Caller(http, next(c["bearer"] for c in recording["calls"] if c["path"] == "/admin/audit"))
    assert ok(add(ada, [game(1)]))["added"] == 1
    code = ok(ada.post("/me/pairing"), 201)["code"]
    phone = Caller(http, ok(http.post("/api/pairing/claim", json={"code": code}), 201)["key"])
    assert everything(phone) == [game(1)]
    ok(phone.post("/ranked", {"level": "expert"}), 201)
    reasons = {entry["action"]: entry["reason"] for entry in ok(ada.get("/admin/audit"))["entries"]}
    assert reasons == {"ban": "a bot", "grant": None}
