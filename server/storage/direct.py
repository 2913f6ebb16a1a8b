"""SQL run straight on the driver, for what every ranked game and leaderboard goes through.

As prebuilt SQLAlchemy Core statements, these cost about a quarter of the ranked games that a
process serves in a second. They are written in the SQL that both databases share, and get no type
conversions: SQLite's booleans come back as 0 and 1, and its dates as text. Everything off that path
uses Core, and a contract in pyproject.toml lists the modules that may import this one.
"""

import re
from collections import namedtuple
from collections.abc import Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from server.storage.tables import Record

_PARAMETER = re.compile(r":(\w+)")


class Statement:
    """A statement with `:named` parameters. On SQLite a row lock is left out, as it has none."""

    def __init__(self, sql: str, *, locks_rows: bool = False) -> None:
        self._names = _PARAMETER.findall(sql)
        self._sql = {
            "sqlite": _PARAMETER.sub("?", sql),
            "postgresql": _PARAMETER.sub("%s", sql) + (" FOR NO KEY UPDATE" if locks_rows else ""),
        }

    def run(self, connection: Connection, **values: object) -> int:
        """How many rows it changed."""
        return int(self._cursor(connection, values).rowcount)

    def all(self, connection: Connection, **values: object) -> list[tuple[Any, ...]]:
        return list(self._cursor(connection, values).fetchall())

    def _cursor(self, connection: Connection, values: dict[str, object]) -> Any:
        sql = self._sql[connection.dialect.name]
        return execute(connection, sql, [values[name] for name in self._names])


class Lookup(Statement):
    """A query for at most one row, whose columns are read by name."""

    def __init__(self, columns: Sequence[str], source: str, *, locks_rows: bool = False) -> None:
        super().__init__(f"SELECT {', '.join(columns)} FROM {source}", locks_rows=locks_rows)
        self._row_type: Any = namedtuple("Found", columns)  # type: ignore[misc]

    def find(self, connection: Connection, **values: object) -> Record | None:
        rows = self.all(connection, **values)
        return self._row_type._make(rows[0]) if rows else None


class Writes:
    """Changes of which none depends on an earlier one. PostgreSQL gets them in one round trip."""

    def __init__(self, *sql: str) -> None:
        earlier = ", ".join(f"write{n} AS ({part})" for n, part in enumerate(sql[:-1]))
        self._statements = {
            "sqlite": [Statement(part) for part in sql],
            "postgresql": [Statement(f"WITH {earlier} {sql[-1]}")],
        }

    def run(self, connection: Connection, **values: object) -> int:
        """How many rows the last one changed."""
        statements = self._statements[connection.dialect.name]
        return [statement.run(connection, **values) for statement in statements][-1]


def insert_rows(connection: Connection, sql: str, rows: Sequence[Sequence[object]]) -> None:
    """Run an INSERT once, with all of `rows`, in order, in place of its `{rows}`."""
    if rows:
        mark = "?" if connection.dialect.name == "sqlite" else "%s"
        row = f"({', '.join([mark] * len(rows[0]))})"
        execute(connection, sql.format(rows=", ".join([row] * len(rows))), list(chain(*rows)))


def execute(connection: Connection, sql: str, parameters: Sequence[object] = ()) -> Any:
    """The driver's cursor. Failures are raised, and dead connections dropped, as in SQLAlchemy."""
    driver: Any = connection.connection.driver_connection
    driver_error = connection.dialect.loaded_dbapi.Error
    try:
        # A psycopg cursor keeps its type adapters for as long as it runs the same statement.
        cursors = connection.info.setdefault("cursors", {})
        if sql not in cursors:
            cursors[sql] = sql, driver.cursor()
        same_sql, cursor = cursors[sql]
        return cursor.execute(same_sql, parameters)
    except driver_error as error:
        if connection.dialect.is_disconnect(error, driver, None):
            connection.invalidate()
            # The idle connections went down with this one.
            connection.engine.dispose()
        raise DBAPIError.instance(sql, None, error, driver_error) from error
