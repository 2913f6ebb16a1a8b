"""Erasing a player's synced records, which both sync and the account have cause to do."""

from sqlalchemy import delete, func, select

from server.storage.database import Database
from server.storage.tables import players, synced_records

# Small enough that other players never wait long for SQLite's one writer.
_BATCH = 500


def erase_synced_records(database: Database, player_id: str) -> None:
    """The player's sync must be off. It stops if another request turns that on again."""
    own, position = synced_records.c.player_id == player_id, synced_records.c.position
    is_on = select(players.c.sync).where(players.c.id == player_id).with_for_update(key_share=True)
    while True:
        with database.transaction() as connection:
            if connection.scalar(is_on):
                return
            last = connection.scalar(select(func.max(position)).where(own))
            if last is None:
                return
            connection.execute(delete(synced_records).where(own, position > last - _BATCH))
