"""The way to the API: fetch, and the script that sends ranked results."""

import json
from collections.abc import Awaitable, Mapping, Sequence

import js
from pyodide.ffi import JsException, to_js

from ui.browser.platform.dom import document, js_object
from ui.kit.storage import StorageError
from ui.records.results import Entry

_CALL_TIMEOUT_MS = 15_000


def api_address() -> str | None:
    """Where the API is, or None on a site that was exported without one."""
    named = document.querySelector("meta[name=minesweeper-api]").content
    return js.URL.new(named, js.location.href).href if named else None


async def fetch(
    method: str, address: str, headers: Mapping[str, str], body: str | None
) -> tuple[int, str]:
    signal = js.AbortSignal.timeout(_CALL_TIMEOUT_MS)
    options = js_object(method=method, headers=headers, body=body, signal=signal, cache="no-store")
    try:
        response = await js.fetch(address, options)
        return response.status, await response.text()
    except JsException as error:
        raise OSError(str(error)) from error


class ScriptCourier:
    """The handle that ui/static/outbox/page.js leaves on the page."""

    def __init__(self, *, storage_allowed: bool) -> None:
        self._storage_allowed = storage_allowed
        self._script = js.minesweeperShell.outbox

    def add(self, entry: Entry) -> Awaitable[bool]:
        storing: Awaitable[bool] = self._script.add(json.dumps(entry))
        return storing

    async def read(self) -> tuple[list[Entry], list[Entry]]:
        contents = json.loads(await self._script.read())
        # Where storage is forbidden every read fails, and what is in memory is all there is.
        if contents["failed"] and self._storage_allowed:
            raise StorageError("the outbox could not be read")
        return contents["results"], contents["answers"]

    def nudge(self, afresh: bool) -> None:
        self._script.nudge(afresh)

    def mark_seen(self, ids: Sequence[str]) -> None:
        self._script.markSeen(to_js(ids))
