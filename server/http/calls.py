"""From an HTTP request to a use case running on a worker thread."""

import asyncio
import time
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, TypeVarTuple

from fastapi import APIRouter, Depends, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from server.errors import ApiError
from server.http.error_replies import Replies
from server.http.services import Call

_Arguments = TypeVarTuple("_Arguments")
_Reply = TypeVar("_Reply")


async def _call(request: HTTPConnection) -> Call:
    call: Call = request.state.call
    return call


async def _raw_body(request: Request) -> bytes:
    return await request.body()


class _RequireBearer(HTTPBearer):
    """An HTTPBearer, so that the OpenAPI description shows which routes need one."""

    async def __call__(self, request: HTTPConnection) -> Any:
        call = await _call(request)
        if not call.bearer:
            raise ApiError("unauthorized")
        return call


AnyCall = Annotated[Call, Depends(_call)]
BearerCall = Annotated[Call, Depends(_RequireBearer(scheme_name="bearer"))]
# The body as it was sent, whatever its type or encoding.
RawBody = Annotated[bytes, Depends(_raw_body)]

BEARER_OPTIONAL: dict[str, Any] = {"security": [{}, {"bearer": []}]}


def new_router(prefix: str, tag: str, errors: Replies, **options: Any) -> APIRouter:
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        responses=errors,
        # With no cookies there is no request to forge, so a body need not declare itself JSON.
        strict_content_type=False,
        generate_unique_id_function=lambda route: route.name,
        **options,
    )


async def run(
    use_case: Callable[[Call, *_Arguments], _Reply],
    call: Call,
    *arguments: *_Arguments,
    heavy: bool = False,
    classic_move: bool = False,
    hashes_password: bool = False,
) -> _Reply:
    """Run a use case off the event loop.

    Heavy ones take turns on a thread of their own, so that no ranked game queues behind them.
    Each tells `call.count_work` how much it handles. Classic moves come by the hundred, so they
    also queue apart.
    """
    services = call.services
    arrived = time.monotonic()

    def work() -> _Reply:
        # If the database is stuck, fail at once. Otherwise each queued request would wait out its
        # own timeout, and the queue would grow without end. A long queue that is moving is served
        # in full.
        stalled_ms = 1000 * (time.monotonic() - max(arrived, services.last_success))
        if stalled_ms > services.settings.database_wait_ms and not hashes_password:
            raise ApiError("unavailable")
        if heavy:
            # An address that has spent its allowance is refused before any work is done.
            call.count_work(1)
        reply = use_case(call, *arguments)
        services.last_success = time.monotonic()
        return reply

    workers = services.workers
    if hashes_password:
        workers = services.password_workers
    elif heavy:
        workers = services.heavy_worker
    elif classic_move:
        workers = services.classic_move_workers
    return await asyncio.get_running_loop().run_in_executor(workers, work)
