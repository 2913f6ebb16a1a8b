"""Things leaving and entering the page: the clipboard, the share sheet, and files."""

from typing import Any

import js
from pyodide.ffi import JsException, to_js

from ui.browser.platform.dom import document, js_object
from ui.kit.tasks import later

# Long enough for a browser that asks where to save before it starts reading.
_DOWNLOAD_KEPT_MS = 60_000


def site_address(query: str) -> str:
    return f"{js.location.origin}{js.location.pathname}{query}"


async def copy_text(text: str) -> bool:
    """False where there is no clipboard, as over plain HTTP, or it is refused."""
    try:
        await js.navigator.clipboard.writeText(text)
    except (JsException, AttributeError):
        return False
    return True


def can_share() -> bool:
    return hasattr(js.navigator, "share")


async def share_text(text: str) -> None:
    try:
        await js.navigator.share(js_object(text=text))
    except JsException:
        # The player closed the sheet.
        return


class Download:
    """A file made piece by piece. The browser holds the pieces, on disk if they are many."""

    def __init__(self) -> None:
        self._pieces = js.Array.new()

    def add(self, piece: bytes) -> None:
        self._pieces.push(js.Blob.new(to_js([piece])))

    def offer(self, name: str, media_type: str) -> None:
        blob = js.Blob.new(self._pieces, js_object(type=media_type))
        link = document.createElement("a")
        link.href, link.download = js.URL.createObjectURL(blob), name
        link.click()
        later(_DOWNLOAD_KEPT_MS, lambda: js.URL.revokeObjectURL(link.href))


def download(name: str, content: bytes, media_type: str = "application/octet-stream") -> None:
    file = Download()
    file.add(content)
    file.offer(name, media_type)


class PickedFile:
    def __init__(self, file: Any) -> None:
        self._file = file
        self.name: str = file.name
        self.size: int = file.size
        self.modified = int(file.lastModified)

    async def read(self, start: int, end: int) -> bytes:
        """Raises OSError for a folder, or for a file that has gone."""
        try:
            content: bytes = (await self._file.slice(start, end).arrayBuffer()).to_bytes()
        except JsException as error:
            raise OSError(str(error)) from error
        return content
