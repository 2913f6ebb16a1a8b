"""Reading request bodies, within bounds on their size, their pace and their number."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import Request

from server.errors import ApiError

# Two copies of the longest email and password fit, with every character sent as two escapes.
SMALL_BODY_BYTES = 32_768
LARGE_BODIES_AT_ONCE = 64
BODY_SECONDS = 60


class BodyReader:
    """Reads request bodies. Only a few large ones may be in progress at once."""

    def __init__(self) -> None:
        # Each body is known by its deadline, oldest first, with whether it is still arriving.
        self._large_bodies: dict[asyncio.Timeout, bool] = {}

    @asynccontextmanager
    async def read(self, request: Request, most_bytes: int) -> AsyncIterator[bytes]:
        """Read a whole body within its limit.

        Starlette's own limit is not used, as it answers in plain text, which the outbox would
        retry.
        """
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > most_bytes:
            raise ApiError("too_large")
        deadline = asyncio.timeout(BODY_SECONDS)
        try:
            yield await self._receive(request, most_bytes, deadline)
        finally:
            self._large_bodies.pop(deadline, None)

    async def _receive(self, request: Request, most_bytes: int, deadline: asyncio.Timeout) -> bytes:
        body = bytearray()
        try:
            async with deadline:
                async for chunk in request.stream():
                    size = len(body) + len(chunk)
                    if size > most_bytes:
                        raise ApiError("too_large")
                    if len(body) <= SMALL_BODY_BYTES < size:
                        self._admit_large(deadline)
                    body += chunk
        except TimeoutError:
            raise ApiError("timeout") from None
        if deadline in self._large_bodies:
            self._large_bodies[deadline] = False
        return bytes(body)

    def _admit_large(self, deadline: asyncio.Timeout) -> None:
        if len(self._large_bodies) >= LARGE_BODIES_AT_ONCE:
            # Drop the slowest body. Otherwise bodies that never end could keep all others out.
            slowest = next(
                (held for held, arriving in self._large_bodies.items() if arriving), None
            )
            if slowest is None:
                raise ApiError("unavailable", "The server is busy. Try again.")
            del self._large_bodies[slowest]
            if not slowest.expired():
                slowest.reschedule(0)
        self._large_bodies[deadline] = True
