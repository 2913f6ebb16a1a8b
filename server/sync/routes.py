"""Routes for a player's synced records."""

import zlib
from typing import Annotated

from fastapi import Header, Query, Response

from server.http.calls import BearerCall, RawBody, new_router, run
from server.http.error_replies import RankedError, documented
from server.http.route_limits import limited
from server.http.services import Call
from server.http.site import accepted_encodings
from server.sync import records
from server.sync.records import Added, KnownQuery, Names, Page, PageQuery, PositionQuery
from server.sync.uploads import GZIP

router = new_router("/api/sync", "Sync", documented(RankedError))

_COMPRESSION_LEVEL = 4
_BINARY = {"schema": {"type": "string", "format": "binary"}}
_UPLOAD = {"requestBody": {"required": True, "content": {"application/gzip": _BINARY}}}

Encodings = Annotated[str, Header(include_in_schema=False)]


def _compressed(reply: bytes, accept_encoding: str) -> Response:
    if "gzip" not in accepted_encodings(accept_encoding):
        return Response(reply, media_type="application/json")
    packed = zlib.compress(reply, _COMPRESSION_LEVEL, wbits=GZIP)
    return Response(packed, media_type="application/json", headers={"Content-Encoding": "gzip"})


@router.post("/records", openapi_extra=_UPLOAD)
@limited(rate="sync", large_body=True)
async def add_records(
    call: BearerCall, query: Annotated[KnownQuery, Query()], body: RawBody
) -> Added:
    """Add records, sent as gzipped JSON Lines. Safe to repeat."""
    return await run(records.add, call, query.known, body, heavy=True)


@router.get("/records", response_model=Page)
@limited(rate="sync")
async def read_records(
    call: BearerCall, query: Annotated[PageQuery, Query()], accept_encoding: Encodings = ""
) -> Response:
    """The next page of records, in the order of their arrival."""

    def answer(call: Call) -> Response:
        return _compressed(records.page(call, query), accept_encoding)

    return await run(answer, call, heavy=True)


@router.get("/names", response_model=Names)
@limited(rate="sync")
async def read_record_names(
    call: BearerCall, query: Annotated[PositionQuery, Query()], accept_encoding: Encodings = ""
) -> Response:
    """The next page of the records' names, in the same order."""

    def answer(call: Call) -> Response:
        return _compressed(records.names(call, query).model_dump_json().encode(), accept_encoding)

    return await run(answer, call, heavy=True)
