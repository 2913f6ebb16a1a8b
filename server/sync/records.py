"""Adding to a player's copy, and reading it a page at a time."""

import secrets
import zlib

from pydantic import BaseModel, Field
from sqlalchemy import Connection, delete, func, insert, select

from server.accounts.access import authenticate, lock_player
from server.accounts.players import update_player
from server.errors import ApiError
from server.http.services import Call
from server.storage.tables import Row, synced_records
from server.sync import erased_games, uploads

_PAGE_BYTES = 256_000
_NAMES_IN_A_PAGE = 2000
# About what the database spends on a row and its two index entries, besides the name.
_ROW_BYTES = 150
_LAST_POSITION = 2**31 - 1
# Removals must reach the other devices even from a full account, so they may go past the quota.
_REMOVALS, _QUOTAS_FOR_REMOVALS = (erased_games.DELETIONS, erased_games.ERASURES), 1.5

_rows = synced_records.c


class KnownQuery(BaseModel):
    known: str = Field(
        "", pattern=r"^([0-9]{1,9}-[0-9a-f]{8})?$", description="`known` from the last reply"
    )


class PositionQuery(KnownQuery):
    after: int = Field(0, ge=0, le=_LAST_POSITION, description="The last position to pass over")


class PageQuery(PositionQuery):
    limit: int = Field(100, ge=1, le=uploads.MOST_RECORDS)


class NewestRecord(BaseModel):
    total: int
    known: str


class Added(NewestRecord):
    added: int


class Names(NewestRecord):
    names: list[str]
    positions: list[int]


class PageInfo(NewestRecord):
    full: bool = Field(description="Whether too little room is left for two average records")
    positions: list[int]


class Page(PageInfo):
    records: list[dict[str, str]]


def add(call: Call, known: str, body: bytes) -> Added:
    """Store all of the records that are new, or none of them."""
    database = call.services.database
    with database.read() as connection:
        player_id = authenticate(call, connection).id
    lines = uploads.unpack(body)
    call.count_work(len(lines))
    # The slow part runs before any lock is taken.
    offered = {record.name: record for record in uploads.read_records(lines)}
    with database.transaction() as connection:
        player = lock_player(connection, player_id)
        newest = _newest_record(connection, player, known)
        erasure_of = {name: erased_games.erasure_of(name) for name in offered}
        asked = {*offered, *filter(None, erasure_of.values())}
        stored = select(_rows.name).where(_rows.player_id == player_id, _rows.name.in_(asked))
        held = set(connection.scalars(stored))
        present = held | offered.keys()
        new = [
            r for name, r in offered.items() if name not in held and erasure_of[name] not in present
        ]
        freed = _erase(connection, player_id, {record.name for record in new})
        if new:
            _append(call, connection, player, newest.total, new, freed)
        added = Added(added=len(new), **_newest_record(connection, player, "").model_dump())
    if freed:
        database.purge_deleted()
    return added


def names(call: Call, query: PositionQuery) -> Names:
    with call.services.database.snapshot() as connection:
        player = authenticate(call, connection)
        newest = _newest_record(connection, player, query.known)
        later = (_rows.player_id == player.id) & (_rows.position > query.after)
        wanted = select(_rows.name, _rows.position).where(later).order_by(_rows.position)
        found = {
            row.name: row.position for row in connection.execute(wanted.limit(_NAMES_IN_A_PAGE))
        }
    call.count_work(sum(map(len, found)))
    return Names(names=[*found], positions=[*found.values()], **newest.model_dump())


def page(call: Call, query: PageQuery) -> bytes:
    """A `Page` as JSON. The records go into it as they came, without being parsed again."""
    with call.services.database.snapshot() as connection:
        player = authenticate(call, connection)
        newest = _newest_record(connection, player, query.known)
        later = (_rows.player_id == player.id) & (_rows.position > query.after)
        sizes = select(_rows.size).where(later).order_by(_rows.position).limit(query.limit)
        count, size = _first_page(list(connection.scalars(sizes)))
        call.count_work(size)
        wanted = select(_rows.packed, _rows.position).where(later).order_by(_rows.position)
        found = connection.execute(wanted.limit(count)).all()
    records = b",".join(zlib.decompress(row.packed) for row in found)
    left = call.services.settings.sync_quota_bytes - player.sync_bytes
    full = left * newest.total < 2 * player.sync_bytes
    info = PageInfo(full=full, positions=[row.position for row in found], **newest.model_dump())
    return b'{"records":[%b],%b' % (records, info.model_dump_json().removeprefix("{").encode())


def _first_page(sizes: list[int]) -> tuple[int, int]:
    """How many of these records fill a page, and their size. One always fits."""
    total = 0
    for count, size in enumerate(sizes):
        if count and total + size > _PAGE_BYTES:
            return count, total
        total += size
    return len(sizes), total


def _newest_record(connection: Connection, player: Row, known: str) -> NewestRecord:
    """Where the copy ends. Raises `sync_reset` if the device knows a record that has been lost."""
    if not player.sync:
        raise ApiError("sync_off")
    own = select(_rows.position, _rows.stamp).where(_rows.player_id == player.id)
    if known:
        position, _, stamp = known.partition("-")
        still_there = own.where(_rows.position == int(position), _rows.stamp == stamp)
        if connection.execute(still_there).first() is None:
            raise ApiError("sync_reset")
    last = connection.execute(own.order_by(_rows.position.desc()).limit(1)).first()
    if last is None:
        return NewestRecord(total=0, known="")
    return NewestRecord(total=last.position, known=f"{last.position}-{last.stamp}")


def _cost(name: str, packed_bytes: int) -> int:
    return packed_bytes + 2 * len(name) + _ROW_BYTES


def _erase(connection: Connection, player_id: str, new_names: set[str]) -> int:
    """Drop the records that any of these erase, and return the room that they took."""
    if not any(name.startswith(erased_games.ERASURES) for name in new_names):
        return 0
    own = _rows.player_id == player_id
    names = connection.scalars(select(_rows.name).where(own))
    erased = [name for name in names if erased_games.erasure_of(name) in new_names]
    freed = 0
    for start in range(0, len(erased), _NAMES_IN_A_PAGE):
        some = delete(synced_records).where(
            own, _rows.name.in_(erased[start : start + _NAMES_IN_A_PAGE])
        )
        gone = connection.execute(some.returning(_rows.name, func.length(_rows.packed)))
        freed += sum(_cost(name, size) for name, size in gone)
    return freed


def _append(
    call: Call,
    connection: Connection,
    player: Row,
    total: int,
    new: list[uploads.PackedRecord],
    freed: int,
) -> None:
    used = player.sync_bytes - freed + sum(_cost(r.name, len(r.packed)) for r in new)
    quotas = _QUOTAS_FOR_REMOVALS if all(r.name.startswith(_REMOVALS) for r in new) else 1
    if used > max(player.sync_bytes, quotas * call.services.settings.sync_quota_bytes):
        raise ApiError("sync_full")
    shared = {"player_id": player.id, "stamp": secrets.token_hex(4)}
    rows = [
        {**shared, "position": position, **record._asdict()}
        for position, record in enumerate(new, total + 1)
    ]
    connection.execute(insert(synced_records), rows)
    update_player(connection, player.id, sync_bytes=used)
