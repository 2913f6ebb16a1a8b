"""Names that a moderator has taken away.

Nobody may choose one for a while, as its last owner could otherwise come back under a new account.
So a name outlasts its account here, and only its hash is kept.
"""

import hashlib

from sqlalchemy import Connection, delete, insert, select

from server.accounts.names import folded
from server.clock import DAY_MS
from server.errors import ApiError
from server.storage.tables import withheld_names

_WITHHELD_DAYS = 30


def replace_name(connection: Connection, old: str, new: str, now: int) -> None:
    """Withhold the old name. A moderator may give one that is withheld, which frees it."""
    names = withheld_names.c
    either = names.folded_name.in_([_hash(old), _hash(new)])
    connection.execute(delete(withheld_names).where(either))
    if folded(old) != folded(new):
        row = {"folded_name": _hash(old), "until": now + _WITHHELD_DAYS * DAY_MS}
        connection.execute(insert(withheld_names), row)


def refuse_if_withheld(connection: Connection, name: str, now: int) -> None:
    until = select(withheld_names.c.until).where(withheld_names.c.folded_name == _hash(name))
    if now < (connection.scalar(until) or now):
        raise ApiError("name_withheld")


def _hash(name: str) -> str:
    return hashlib.sha256(folded(name).encode()).hexdigest()
