"""The store, on IndexedDB. Other tabs hear of each write through a broadcast channel."""

import asyncio
from collections.abc import Iterable, Mapping
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable

from ui.browser.platform.dom import Listeners, first_event, js_object
from ui.kit.signal import Signal
from ui.kit.tasks import spawn

_DATABASE = "minesweeper"
_TABLE = "records"
_OPEN_TIMEOUT_SECONDS = 4
_KEYS_WORTH_BROADCASTING = 8


def _under(prefix: str) -> Any:
    return js.IDBKeyRange.bound(prefix, prefix + "\uffff")


async def _open_database() -> Any:
    request = js.indexedDB.open(_DATABASE, 1)
    # This must run inside the event, as the upgrade's transaction ends with it.
    request.onupgradeneeded = create_once_callable(
        lambda _: request.result.createObjectStore(_TABLE)
    )
    event = await first_event(request, "onsuccess", "onerror")
    return request.result if event.type == "success" else None


class IndexedStore:
    def __init__(self, database: Any) -> None:
        self._database = database
        self._relaxed = js_object(durability="relaxed")
        self._channel = js.BroadcastChannel.new(_DATABASE)
        self.failed: Signal[[]] = Signal()
        # Another tab wrote this key, or dropped this prefix.
        self.changed_elsewhere: Signal[[str]] = Signal()
        listeners = Listeners()
        listeners.on(self._channel, "message", self._hear)
        # A later release, in another tab, may need to upgrade the database.
        listeners.on(database, "versionchange", lambda _: database.close())

    @classmethod
    async def open(cls) -> "IndexedStore | None":
        """None where the browser refuses storage."""
        try:
            database = await asyncio.wait_for(_open_database(), _OPEN_TIMEOUT_SECONDS)
        except (JsException, AttributeError, TimeoutError):
            return None
        return cls(database) if database else None

    async def read(self, prefix: str) -> dict[str, str]:
        try:
            transaction = self._database.transaction(_TABLE)
            table = transaction.objectStore(_TABLE)
            keys, values = table.getAllKeys(_under(prefix)), table.getAll(_under(prefix))
            # Otherwise, in WebKit, a page frozen for the Back button would block every write.
            transaction.commit()
            event = await first_event(transaction, "oncomplete", "onabort")
            if event.type == "complete":
                return dict(zip(keys.result.to_py(), values.result.to_py(depth=1), strict=True))
        except JsException:
            pass
        await self._recover()
        return {}

    def write(self, put: Mapping[str, str], drop: Iterable[str] = ()) -> "asyncio.Future[bool]":
        prefixes = list(drop)
        worked: asyncio.Future[bool] = asyncio.get_event_loop().create_future()

        def ended(completed: bool) -> None:
            if completed:
                changed = [*prefixes, *put][:_KEYS_WORTH_BROADCASTING]
                self._channel.postMessage("\n".join(changed))
            else:
                spawn(self._recover())
            if not worked.done():
                worked.set_result(completed)

        transaction = None
        try:
            transaction = self._database.transaction(_TABLE, "readwrite", self._relaxed)
            table = transaction.objectStore(_TABLE)
            for prefix in prefixes:
                table.delete(_under(prefix))
            for key, value in put.items():
                table.put(value, key)
            # Without this, a page that is closing would not live to see the write through.
            transaction.commit()
        except JsException:
            if transaction:
                transaction.abort()
            ended(False)
        else:
            handler = create_once_callable(lambda event: ended(event.type == "complete"))
            transaction.oncomplete = transaction.onabort = handler
        return worked

    async def _recover(self) -> None:
        """Report a failure, and reconnect: Safari drops the connection of a page left asleep."""
        self.failed.emit()
        try:
            self._database.transaction(_TABLE)
        except JsException:
            self._database = await _open_database() or self._database

    def _hear(self, message: Any) -> None:
        for key in message.data.split("\n"):
            self.changed_elsewhere.emit(key)
