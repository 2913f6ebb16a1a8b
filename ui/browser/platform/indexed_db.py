"""The database, on IndexedDB. Other tabs hear of each write through a broadcast channel."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable

from ui.browser.platform.dom import Listeners, first_event, js_object
from ui.kit.signal import Signal
from ui.kit.tasks import spawn
from ui.storage.database import Facts, StorageError, describe_change

_DATABASE = "minesweeper"
_TABLE = "records"
# As in user/PLAYER/KIND.
_DEPTH_OF_A_KIND = 3
_OPEN_TIMEOUT_SECONDS = 4
_REFUSALS = ("SecurityError", "InvalidStateError")


def _under(prefix: str, after: str = "") -> Any:
    return js.IDBKeyRange.bound(after or prefix, prefix + "\uffff", bool(after))


class IndexedDatabase:
    def __init__(self) -> None:
        self._connection: Any = None
        self._open_error = ""
        self._connecting: asyncio.Task[None] | None = None
        self._connection_listeners = Listeners()
        self._relaxed = js_object(durability="relaxed")
        self._channel = js.BroadcastChannel.new(_DATABASE)
        self.changed_elsewhere: Signal[[str]] = Signal()
        Listeners().on(self._channel, "message", self._hear)

    @classmethod
    async def open(cls) -> "IndexedDatabase | None":
        """None where the browser forbids storage. If it only fails, later calls try again."""
        database = cls()
        try:
            await database._connect()
            if database._connection is None and database._is_forbidden():
                return None
        except (JsException, AttributeError):
            return None
        return database

    async def reopen(self) -> None:
        # Calls that fail together share one new connection.
        if self._connecting is None or self._connecting.done():
            self._connecting = spawn(self._connect())
        with suppress(JsException, AttributeError):
            await asyncio.shield(self._connecting)

    async def read(self, prefixes: Sequence[str]) -> Facts:
        return await self._read([_under(prefix) for prefix in prefixes])

    async def page(self, prefix: str, after: str, count: int) -> Facts:
        return await self._read([_under(prefix, after)], count)

    async def keys(self, prefix: str, after: str, count: int) -> list[str]:
        request = await self._ask(lambda table: table.getAllKeys(_under(prefix, after), count))
        keys: list[str] = request.result.to_py()
        return keys

    async def count(self, prefix: str) -> int:
        return int((await self._ask(lambda table: table.count(_under(prefix)))).result)

    def write(self, put: Mapping[str, str], drop: Sequence[str]) -> Awaitable[bool]:
        changed = "\n".join(describe_change([*drop, *put], _DEPTH_OF_A_KIND))
        worked: asyncio.Future[bool] = asyncio.get_event_loop().create_future()

        def ended(completed: bool) -> None:
            if completed and changed:
                self._channel.postMessage(changed)
            if not worked.done():
                worked.set_result(completed)

        transaction = None
        try:
            transaction = self._begin("readwrite")
            table = transaction.objectStore(_TABLE)
            for name in drop:
                table.delete(_under(name) if name.endswith("/") else name)
            for key, value in put.items():
                table.put(value, key)
            # Without this, a page that is closing would not live to see the write through.
            transaction.commit()
        except (JsException, StorageError):
            if transaction:
                with suppress(JsException):
                    transaction.abort()
            ended(False)
        else:
            handler = create_once_callable(lambda event: ended(event.type == "complete"))
            transaction.oncomplete = transaction.onabort = handler
        return worked

    def _is_forbidden(self) -> bool:
        """Whether storage is blocked. Chromium gives a vague error, but blocks localStorage too."""
        try:
            js.localStorage.getItem(_DATABASE)
        except JsException:
            return True
        return self._open_error in _REFUSALS

    async def _connect(self) -> None:
        request = js.indexedDB.open(_DATABASE, 1)
        opening = Listeners()
        # This must run inside the event, as the upgrade's transaction ends with it.
        opening.on(request, "upgradeneeded", lambda _: request.result.createObjectStore(_TABLE))

        def opened(ended: "asyncio.Future[Any]") -> None:
            opening.close()
            if ended.result().type == "success":
                self._use(request.result)
            else:
                self._open_error = getattr(request.error, "name", "")

        # A connection that comes too late for this call is still there for the next.
        ended = first_event(request, "onsuccess", "onerror")
        ended.add_done_callback(opened)
        await asyncio.wait([ended], timeout=_OPEN_TIMEOUT_SECONDS)

    def _use(self, connection: Any) -> None:
        self._connection_listeners.close()
        if self._connection:
            self._connection.close()
        self._connection = connection
        # A later release, in another tab, may need to upgrade the database.
        self._connection_listeners.on(connection, "versionchange", lambda _: connection.close())

    def _begin(self, mode: str) -> Any:
        if self._connection is None:
            raise StorageError("the database could not be opened")
        return self._connection.transaction(_TABLE, mode, self._relaxed)

    async def _ask(self, make_requests: Callable[[Any], Any]) -> Any:
        """Make some requests of the table, and return them once all have their results."""
        try:
            transaction = self._begin("readonly")
            requests = make_requests(transaction.objectStore(_TABLE))
            # Otherwise, in WebKit, a page frozen for the Back button would block every write.
            transaction.commit()
        except JsException as error:
            raise StorageError(str(error)) from error
        if (await first_event(transaction, "oncomplete", "onabort")).type != "complete":
            raise StorageError("the read was aborted")
        return requests

    async def _read(self, ranges: list[Any], *limit: int) -> Facts:
        requests = await self._ask(
            lambda table: [(table.getAllKeys(r, *limit), table.getAll(r, *limit)) for r in ranges]
        )
        found: Facts = {}
        for keys, values in requests:
            # Chromium may complete the transaction while it is still fetching a very large value.
            if values.readyState == "pending":
                await first_event(values, "onsuccess", "onerror")
            if values.error:
                raise StorageError("a value could not be read")
            found.update(zip(keys.result.to_py(), values.result.to_py(depth=1), strict=True))
        return found

    def _hear(self, message: Any) -> None:
        for prefix in message.data.split("\n"):
            self.changed_elsewhere.emit(prefix)
