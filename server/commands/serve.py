"""Listening for requests."""

import gc
import logging
import os
import socket
from pathlib import Path

import uvicorn

from server.app import create_app
from server.errors import SetupError
from server.settings import Settings

# Longer than a typical game, so that its result does not wait for a new connection.
_KEEP_ALIVE_SECONDS = 300
_SHUTDOWN_SECONDS = 10
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def serve(settings: Settings, site: Path | None) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with _bind(settings.host, settings.port) as listener:
        config = uvicorn.Config(
            create_app(settings, site),
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=list(settings.trusted_proxies),
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        # All that was loaded so far lives for ever, so the collector need never walk it again.
        gc.freeze()
        # One move log would otherwise set off a collection or two by itself.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        listener.listen(config.backlog)
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        print(f"Minesweeper is at http://{host}:{listener.getsockname()[1]}/", flush=True)
        uvicorn.Server(config).run([listener])


def _bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # asyncio turns off Nagle's delay only on sockets that name their protocol.
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name == "posix":
            # Lets a restarted server take the port at once. On Windows it would share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except (OSError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise SetupError(f"cannot listen on {host} port {port}: {reason}") from error
    return listener
