"""The way to the API: fetch, and the script that sends ranked results."""

import json
from collections.abc import Awaitable, Mapping, Sequence

import js
from pyodide.ffi import JsException, to_js

from ui.browser.platform.dom import document, js_object
from ui.kit.tasks import later
from ui.records.unsent_results import Entry
from ui.storage.database import StorageError

_FIRST_BYTE_MS = 15_000
_WHOLE_REPLY_MS = 120_000
_SLOWEST_UPLOAD_BYTES_PER_MS = 5


def api_address() -> str | None:
    """Where the API is, or None on a site that was exported without one."""
    named = document.querySelector("meta[name=minesweeper-api]").content
    return js.URL.new(named, js.location.href).href if named else None


async def fetch(
    method: str, address: str, headers: Mapping[str, str], body: str | bytes | None
) -> tuple[int, str]:
    """The server forbids caching. Asking for that here too would cost a preflight every time."""
    call = js.AbortController.new()
    options = js_object(method=method, headers=headers, body=body, signal=call.signal)
    deadline = later(_FIRST_BYTE_MS + len(body or "") / _SLOWEST_UPLOAD_BYTES_PER_MS, call.abort)
    try:
        response = await js.fetch(address, options)
        deadline.cancel()
        deadline = later(_WHOLE_REPLY_MS, call.abort)
        return response.status, await response.text()
    except JsException as error:
        raise OSError(str(error)) from error
    finally:
        deadline.cancel()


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

    async def note_decision(self, game_id: str, status: str) -> None:
        await self._script.noteDecision(game_id, status)
