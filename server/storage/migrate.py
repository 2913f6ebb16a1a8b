"""Bringing a database up to this release's tables."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.exc import DBAPIError

from server.errors import SetupError
from server.storage.database import Database


def migrate(database: Database) -> None:
    """Apply every missing migration in one transaction. Other processes wait their turn."""
    config = Config()
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    try:
        with database.exclusive() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        raise SetupError(f"cannot open the database {database}: {error.orig}") from error
    except CommandError as error:
        message = f"the database {database} is from a newer release or another program: {error}"
        raise SetupError(message) from error
    database.vacuum_once()
