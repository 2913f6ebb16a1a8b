"""The files inside folders that were dropped on the page."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any

from pyodide.ffi import create_once_callable

from ui.browser.platform.transfer import PickedFile


def is_folder(dropped: Any) -> bool:
    return bool(getattr(dropped, "isDirectory", False))


async def files_in(dropped: Iterable[Any]) -> list[PickedFile]:
    """Each is a file or a folder's entry. A folder that cannot be listed is refused as a file."""
    files = []
    for item in dropped:
        try:
            if is_folder(item):
                files += await files_in(await _entries_of(item))
            else:
                file = PickedFile(await _answer(item.file) if hasattr(item, "file") else item)
                file.name = _path_of(item)
                files.append(file)
        except OSError:
            files.append(_Unreadable(_path_of(item)))
    return files


def _path_of(item: Any) -> str:
    """With its folders, as an archive has many files of one name."""
    path: str = getattr(item, "fullPath", "") or getattr(item, "webkitRelativePath", "")
    return path.lstrip("/") or item.name


class _Unreadable(PickedFile):
    def __init__(self, name: str) -> None:
        self.name, self.size, self.modified = name, 0, 0

    async def read(self, start: int, end: int) -> bytes:
        raise OSError(f"{self.name} could not be opened")


async def _entries_of(folder: Any) -> list[Any]:
    reader, entries = folder.createReader(), []
    # Chromium gives a hundred at a time.
    while batch := list(await _answer(reader.readEntries)):
        entries += batch
    return entries


async def _answer(ask: Callable[[Any, Any], object]) -> Any:
    """For a method that takes one callback for success and one for failure. Raises OSError."""
    answered: asyncio.Future[Any] = asyncio.get_event_loop().create_future()

    def resolve(value: Any) -> None:
        if not answered.done():
            answered.set_result(value)

    callback = create_once_callable(resolve)
    ask(callback, callback)
    if isinstance(answer := await answered, Exception):
        raise OSError(str(answer))
    return answer
