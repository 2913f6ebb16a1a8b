"""What every API request passes through: the origin rules, the body's limits and a safety net."""

import asyncio
import logging

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from server.errors import ApiError
from server.http.failures import CLASSIC_PATHS, error_response
from server.settings import Settings

_OPEN_PATHS = (*CLASSIC_PATHS, "/api/openapi.json")
_BODY_SECONDS = 60
# A preflight costs a round trip that would be added to a ranked time, so browsers should keep it.
_PREFLIGHT_SECONDS = 86_400
_REPLY_HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]

_log = logging.getLogger(__name__)


class Gate:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._max_body_bytes = settings.max_body_bytes
        self._for_anyone = self._allowing(("*",))
        self._for_listed = self._allowing(settings.allowed_origins)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/api/"):
            await self._app(scope, receive, send)
        elif scope["path"].startswith(_OPEN_PATHS):
            await self._for_anyone(scope, receive, send)
        else:
            await self._for_listed(scope, receive, send)

    def _allowing(self, origins: tuple[str, ...]) -> ASGIApp:
        return CORSMiddleware(
            self._serve,
            allow_origins=origins,
            allow_methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
            max_age=_PREFLIGHT_SECONDS,
        )

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_uncached(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_REPLY_HEADERS]
            await send(message)

        try:
            # No id holds this character, and PostgreSQL cannot even be asked about it.
            if "\0" in scope["path"]:
                raise ApiError("not_found")
            if scope["method"] != "GET":
                receive = await self._whole_body(scope, receive)
            await self._app(scope, receive, send_uncached)
        except ClientDisconnect:
            pass
        except ApiError as error:
            await error_response(scope["path"], error)(scope, receive, send_uncached)
        except Exception:
            # Answered here, inside the origin rules, so that a page elsewhere can read the reply.
            _log.exception("%s %r failed", scope["method"], scope["path"])
            await error_response(scope["path"], ApiError("internal"))(scope, receive, send_uncached)

    async def _whole_body(self, scope: Scope, receive: Receive) -> Receive:
        """Starlette's own limit answers in plain text, which a client's queue would retry."""
        declared = Headers(scope=scope).get("content-length", "")
        if declared.isdecimal() and int(declared) > self._max_body_bytes:
            raise ApiError("too_large")
        body = bytearray()
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                async for chunk in Request(scope, receive).stream():
                    body += chunk
                    if len(body) > self._max_body_bytes:
                        raise ApiError("too_large")
        except TimeoutError:
            raise ApiError("timeout") from None
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay
