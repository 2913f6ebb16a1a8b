"""Names that a moderator has taken away.

Nobody may choose one for a while, as its last owner could otherwise come back under a new account.
"""

from sqlalchemy import Connection, delete, insert, select

from server.accounts.names import folded
from server.clock import DAY_MS
from server.errors import ApiError
from server.storage.tables import withheld_names

_WITHHELD_DAYS = 30


def replace_name(connection: Connection, old: str, new: str, now: int) -> None:
    """Withhold the old name. A moderator may give one that is withheld, which frees it."""
    names = withheld_names.c
    either = names.folded_name.in_([folded(old), folded(new)])
    connection.execute(delete(withheld_names).where(either | (names.until <= now)))
    if folded(old) != folded(new):
        row = {"folded_name": folded(old), "until": now + _WITHHELD_DAYS * DAY_MS}
        connection.execute(insert(withheld_names), row)


def refuse_if_withheld(connection: Connection, name: str, now: int) -> None:
    until = select(withheld_names.c.until).where(withheld_names.c.folded_name == folded(name))
    if now < (connection.scalar(until) or now):
        raise ApiError("name_withheld")
