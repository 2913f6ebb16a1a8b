"""Closing the connections that wait too long for their client, or that there is no room for."""

import asyncio
import logging
import time
from collections import OrderedDict
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from server.http.bodies import BODY_SECONDS

# Longer than a typical game, so that its result does not wait for a new connection.
KEEP_ALIVE_SECONDS = 300
HEAD_SECONDS = 10
UNREAD_REPLY_SECONDS = 60
MOST_HEAD_BYTES = 32_768
# Enough for the longest log at a chunk for each move and each comma.
MOST_CHUNKS = 25_000

# Parsing one read holds the event loop, and asyncio's own reads are sixteen times this size.
_READ_BYTES = 16_384

_log = logging.getLogger(__name__)


class Connections:
    """Every open connection and the time of its last progress, longest idle first."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._active_at: OrderedDict[Connection, float] = OrderedDict()

    def add(self, connection: "Connection") -> None:
        self._active_at[connection] = time.monotonic()
        if len(self._active_at) > self._most:
            # The new connection counts as idle too, so it is closed only if all the others are
            # busy.
            self._shed(next(each for each in self._active_at if each.patience() is not None))
            _log.warning("Over %d connections are open; closing the longest idle", self._most)

    def note_activity(self, connection: "Connection") -> None:
        if connection in self._active_at:
            self._active_at[connection] = time.monotonic()
            self._active_at.move_to_end(connection)

    def discard(self, connection: "Connection") -> None:
        self._active_at.pop(connection, None)

    def shed_overdue(self, now: float) -> None:
        for connection, active_at in list(self._active_at.items()):
            patience = connection.patience()
            if connection.reply_has_moved():
                self.note_activity(connection)
            elif patience is not None and now - active_at > patience:
                self._shed(connection)
                _log.warning("Closing connections that have stopped sending or reading")

    def _shed(self, connection: "Connection") -> None:
        self.discard(connection)
        # A polite close would wait for the client to read what is left.
        connection.transport.abort()


class Connection(H11Protocol, asyncio.BufferedProtocol):
    """Adds the timeouts that uvicorn lacks, and makes room for new connections.

    uvicorn times only the gap after a reply, and at its own limit it refuses the new connection.
    """

    # All connections share one buffer, as each read is copied out before the next begins.
    _read_buffer = memoryview(bytearray(_READ_BYTES))

    def __init__(self, all_open: Connections, **options: Any) -> None:
        super().__init__(**options)
        self.conn = _Parser(h11.SERVER, MOST_HEAD_BYTES)
        self._all_open = all_open
        self._between_requests = False
        self._unsent_bytes = 0

    def patience(self) -> float | None:
        """The seconds that the client has for its next step, or None if the server's is next."""
        if self.transport.get_write_buffer_size():
            return UNREAD_REPLY_SECONDS
        if self.conn.their_state is h11.SEND_BODY:
            # The gate's deadline comes first, as it can say why. This is for bodies left unread.
            return BODY_SECONDS + HEAD_SECONDS
        if self.conn.their_state is not h11.IDLE:
            return None
        # Here too uvicorn's timer comes first, and closes quietly.
        return KEEP_ALIVE_SECONDS + HEAD_SECONDS if self._between_requests else HEAD_SECONDS

    def reply_has_moved(self) -> bool:
        """Whether the amount that waits for the client to read it has changed since last asked."""
        before, self._unsent_bytes = self._unsent_bytes, self.transport.get_write_buffer_size()
        return before != self._unsent_bytes

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._all_open.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all_open.discard(self)
        # After a reset uvicorn leaves this timer running, which keeps the connection in memory.
        if self.timeout_keep_alive_task is not None:
            self.timeout_keep_alive_task.cancel()
        super().connection_lost(exc)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        # Only a request's first byte counts, or a trickle could hold a connection for ever.
        if self._between_requests:
            self._between_requests = False
            self._all_open.note_activity(self)
        self.data_received(bytes(self._read_buffer[:nbytes]))

    def on_response_complete(self) -> None:
        self._between_requests = True
        self._all_open.note_activity(self)
        super().on_response_complete()

    def send_400_response(self, msg: str) -> None:
        # A body can turn out malformed before or after its reply, and uvicorn would answer twice.
        if self.cycle is not None:
            self.cycle.disconnected = True
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            super().send_400_response(msg)
        else:
            self.transport.close()


class _Parser(h11.Connection):
    """Limits a body's chunks, since parsing a megabyte in one-byte chunks would take seconds."""

    _chunks = 0

    def next_event(self) -> h11.Event | type[h11.NEED_DATA] | type[h11.PAUSED]:
        event = super().next_event()
        if type(event) is h11.Request:
            self._chunks = 0
        elif type(event) is h11.Data and event.chunk_start:
            self._chunks += 1
            if self._chunks > MOST_CHUNKS:
                raise h11.RemoteProtocolError("too many chunks")
        return event
