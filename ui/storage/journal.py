"""Marks on the facts that the server may lack. Each is stored in the same write as its fact."""

from collections.abc import Iterable

from ui.storage import keys
from ui.storage.database import Facts

# What the player has just done is sent ahead of what came in bulk.
FRESH = f"{keys.SYNC}fresh/"
BACKLOG = f"{keys.SYNC}backlog/"


def marks(queue: str, stored: Iterable[str]) -> Facts:
    return {queue + key: key for key in stored if key.startswith(keys.SYNCED)}
