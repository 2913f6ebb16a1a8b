"""Clients that hold connections without using them."""

import asyncio
import http.client
import socket
import time
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from urllib.parse import urlsplit

import pytest
import uvicorn
from starlette.responses import Response
from uvicorn.server import ServerState

from server.http.connections import MOST_CHUNKS, Connection, Connections
from tests.server.processes import PATIENCE_SECONDS, Server

GET = b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"
CHUNKED = b" HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"


class Rig:
    """Real sockets and the real protocol, under an application that a test can hold up."""

    def __init__(self, most):
        self.connections = Connections(most)
        self.state = ServerState()
        self.go_on = asyncio.Event()
        self.writers = []

    async def app(self, scope, receive, send):
        if scope["path"] == "/slow":
            await self.go_on.wait()
        if scope["path"] == "/read":
            while (await receive()).get("more_body"):
                pass
        await Response(b" " * 2**24 if scope["path"] == "/large" else b"")(scope, receive, send)

    async def connect(self, sent=b""):
        reader, writer = await asyncio.open_connection(*self.address)
        self.writers.append(writer)
        writer.write(sent)
        await self.settle()
        return reader, writer

    async def settle(self):
        """Whatever was sent before an answered request has been read too."""
        reader, writer = self.witness
        for _ in range(3):
            writer.write(GET)
            await reader.readuntil(b"\r\n\r\n")

    async def open_after(self, seconds):
        """The clients that are still connected once this much time has passed."""
        self.connections.shed_overdue(time.monotonic())
        self.connections.shed_overdue(time.monotonic() + seconds)
        await self.settle()
        connected = {connection.client for connection in self.state.connections}
        return [writer.get_extra_info("sockname") in connected for writer in self.writers]


@asynccontextmanager
async def rig(most=100):
    made = Rig(most + 1)
    config = uvicorn.Config(made.app, interface="asgi3", log_config=None, timeout_keep_alive=300)
    protocol = partial(
        Connection, made.connections, config=config, server_state=made.state, app_state={}
    )
    server = await asyncio.get_running_loop().create_server(protocol, "127.0.0.1", 0)
    made.address = server.sockets[0].getsockname()
    made.witness = await asyncio.open_connection(*made.address)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield made
    finally:
        server.close()
        for writer in (*made.writers, made.witness[1]):
            writer.transport.abort()


@pytest.mark.parametrize(
    ("sent", "kept_for", "closed_by"),
    [
        (b"", 0, 11),
        (GET[:20], 0, 11),
        (b"POST /" + CHUNKED + b"1\r\n", 40, 71),
        (GET.replace(b"/", b"/large", 1), 40, 61),
    ],
    ids=["silent", "half a header", "a body after its reply", "never reads"],
)
def test_a_stalled_client_is_closed_but_not_a_player_or_a_slow_answer(sent, kept_for, closed_by):
    async def scenario():
        async with rig() as server:
            for request in (sent, GET, GET.replace(b"/", b"/slow", 1)):
                await server.connect(request)
            assert await server.open_after(kept_for) == [True, True, True]
            assert await server.open_after(closed_by) == [False, True, True]
            assert await server.open_after(240) == [False, True, True]

    asyncio.run(scenario())


def test_a_second_request_has_no_longer_for_its_header_than_the_first():
    async def scenario():
        async with rig() as server:
            _, writer = await server.connect(GET)
            writer.write(GET[:20])
            await server.settle()
            assert await server.open_after(11) == [False]

    asyncio.run(scenario())


def test_the_longest_idle_makes_room_and_a_trickle_does_not_count_as_use():
    async def scenario():
        async with rig(most=4) as server:
            await server.connect(GET.replace(b"/", b"/slow", 1))
            _, player = await server.connect(GET)
            _, trickler = await server.connect(GET[:5])
            await server.connect()
            player.write(GET)
            trickler.write(GET[5:10])
            await server.settle()
            await server.connect()
            assert await server.open_after(0) == [True, True, False, True, True]

    asyncio.run(scenario())


@pytest.mark.parametrize(("path", "status"), [(b"/read", b"400"), (b"/", b"200")])
def test_a_body_in_too_many_chunks_is_cut_off_without_an_error_in_the_log(path, status, caplog):
    async def scenario():
        async with rig() as server:
            reader, writer = await server.connect(b"POST " + path + CHUNKED)
            writer.write(b"1\r\n \r\n" * (MOST_CHUNKS + 1))
            assert (await reader.read()).split()[1] == status

    asyncio.run(scenario())
    assert "ERROR" not in caplog.text


@pytest.mark.slow
def test_a_flood_past_the_limit_on_files_locks_nobody_out_and_logs_a_line(sqlite_url, tmp_path):
    with (tmp_path / "log").open("w") as log, ExitStack() as held:
        url = urlsplit(held.enter_context(Server(sqlite_url, ulimit="-n 256", log=log)).url)

        def connect():
            address = url.hostname, url.port
            return held.enter_context(socket.create_connection(address, PATIENCE_SECONDS))

        for _ in range(3):
            garbled = connect()
            garbled.sendall(b"\0\r\n\r\n")
            assert garbled.recv(12) == b"HTTP/1.1 400"
        flood = [connect() for _ in range(400)]
        player = http.client.HTTPConnection(url.netloc, timeout=PATIENCE_SECONDS)
        held.callback(player.close)
        player.request("POST", "/api/players", '{"name": "Ada"}')
        assert player.getresponse().status == 201
        assert flood[0].recv(1) == b""
    garbage, surplus = (tmp_path / "log").read_text().splitlines()[:2]
    assert "Invalid HTTP" in garbage and "Over 64 connections" in surplus
    assert (tmp_path / "log").stat().st_size < 500
