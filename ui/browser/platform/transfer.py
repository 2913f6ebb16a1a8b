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


def download(name: str, content: bytes, media_type: str = "application/octet-stream") -> None:
    blob = js.Blob.new(to_js([content]), js_object(type=media_type))
    link = document.createElement("a")
    link.href, link.download = js.URL.createObjectURL(blob), name
    link.click()
    later(_DOWNLOAD_KEPT_MS, lambda: js.URL.revokeObjectURL(link.href))


async def read_file(file: Any) -> bytes:
    """Raises OSError for a folder, or for a file that has gone."""
    try:
        content: bytes = (await file.arrayBuffer()).to_bytes()
    except JsException as error:
        raise OSError(str(error)) from error
    return content
