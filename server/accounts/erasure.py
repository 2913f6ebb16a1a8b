"""Erasing a player's synced records, or their whole account.

An erasure takes many transactions. The first notes it, as `sync` off or as a row of `deletions`,
so that housekeeping can finish one that was cut short.
"""

import re

from sqlalchemy import Connection, delete, exists, insert, select, union, update

from server.accounts.access import authenticate, identify, lock_player
from server.accounts.players import Profile, me, revoke_access, update_player
from server.http.services import Call
from server.storage import standings
from server.storage.database import Database
from server.storage.tables import audit_log, deletions, players, synced_records

# Small enough that other players never wait long for SQLite's one writer.
_BATCH = 500
# What the audit log keeps in place of a deleted account's id and name.
_NO_ID, _NO_NAME = "", "(deleted)"
_NO_DETAILS = dict.fromkeys(("game_id", "level", "no_guess", "time_ms", "detail", "reason"))

_records, _entries = synced_records.c, audit_log.c


def switch_sync(call: Call, on: bool) -> Profile:
    """Turning it off erases the server's copy of the player's records."""
    database = call.services.database
    with database.write() as connection:
        player_id = authenticate(call, connection).id
        if not on:
            update_player(connection, player_id, sync=False, sync_bytes=0)
    _erase(database, player_id, then_sync=on)
    database.purge_deleted()
    return me(call)


def delete_account(call: Call) -> None:
    database = call.services.database
    with database.transaction() as connection:
        player = lock_player(connection, identify(call, connection).id)
        # A deletion that held the lock first has revoked the caller's key.
        identify(call, connection)
        revoke_access(connection, player)
        update_player(connection, player.id, sync=False, password_hash=None)
        connection.execute(insert(deletions), {"player_id": player.id})
    _erase(database, player.id)
    database.purge_deleted()


def finish_erasures(database: Database) -> None:
    """Finish those that were cut short, and those that an earlier release left incomplete."""
    has_records = exists().where(_records.player_id == players.c.id)
    begun = union(select(deletions), select(players.c.id).where(~players.c.sync, has_records))
    logged_but_gone = union(
        *(
            select(column).where(column != _NO_ID, ~exists().where(players.c.id == column))
            for column in (_entries.player_id, _entries.moderator_id)
        )
    )
    with database.read() as connection:
        unfinished = connection.scalars(begun).all()
        gone = connection.scalars(logged_but_gone).all()
    for player_id in unfinished:
        _erase(database, player_id)
    for player_id in gone:
        with database.transaction() as connection:
            _remove_from_audit_log(connection, player_id, set(), joined_at=0)
    database.rewrite(players, audit_log)
    database.purge_deleted()


def _erase(database: Database, player_id: str, *, then_sync: bool = False) -> None:
    """Do whatever is due for this player. Another process may be doing the same."""
    row = select(players).where(players.c.id == player_id).with_for_update(key_share=True)
    own = _records.player_id == player_id
    batch = _records.position.in_(select(_records.position).where(own).limit(_BATCH))
    while True:
        with database.transaction() as connection:
            player = connection.execute(row).first()
            if player is None or player.sync:
                return
            if connection.execute(delete(synced_records).where(own, batch)).rowcount:
                continue
            if connection.execute(delete(deletions).filter_by(player_id=player_id)).rowcount:
                standings.change(
                    connection, player_id, standings.of_player(connection, player_id), {}
                )
                names = {player.name, player.email}
                _remove_from_audit_log(connection, player_id, names, player.joined_at)
                connection.execute(delete(players).where(players.c.id == player_id))
            elif then_sync:
                # Only in the transaction that found the copy empty, or half of one could live on.
                update_player(connection, player_id, sync=True)
            return


def _remove_from_audit_log(
    connection: Connection, player_id: str, names: set[str | None], joined_at: int
) -> None:
    """The entries stay, so that what each moderator did can still be seen."""
    about, by = _entries.player_id == player_id, _entries.moderator_id == player_id
    is_rename = _entries.action == "rename"
    # Older reasons cannot mean this player, and nobody may censor them by choosing a name.
    may_mention = _entries.reason.is_not(None) & (_entries.at >= joined_at)
    reasons = select(*_entries["id", "action", "reason"]).where(may_mention, ~about)
    earlier_names = union(
        select(_entries.player_name).where(about),
        select(_entries.detail).where(about, is_rename),
        select(_entries.moderator_name).where(by),
    )
    words = filter(None, {player_id, *names, *connection.scalars(earlier_names)})
    any_word = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    mention = re.compile(rf"(?<!\w)(?:{any_word})(?!\w)", re.IGNORECASE)

    change = update(audit_log)
    for entry in connection.execute(reasons.order_by(_entries.id).with_for_update()).all():
        reason, mentions = mention.subn(_NO_NAME, entry.reason)
        if mentions:
            detail = _entries.detail if entry.action == "rename" else reason
            connection.execute(
                change.where(_entries.id == entry.id).values(reason=reason, detail=detail)
            )
    connection.execute(change.where(by).values(moderator_id=_NO_ID, moderator_name=_NO_NAME))
    connection.execute(
        change.where(about).values(player_id=_NO_ID, player_name=_NO_NAME, **_NO_DETAILS)
    )
