"""Importing code that ships as source, without freezing the page while it is compiled."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

_MODULES_IN_A_SLICE = 2
# Another's module may do more than import and define, so it is never broken off.
_OWN_PACKAGES = ("engine.", "ui.")


class _SliceEndedError(BaseException):
    """It unwinds an import that has done enough for now."""


class _Gate:
    """An import finder that finds nothing, and lets only so many new modules go by."""

    def __init__(self) -> None:
        self.room = 0
        self._passed: set[str] = set()

    def find_spec(self, name: str, *_: object) -> None:
        if name.startswith(_OWN_PACKAGES) and name not in self._passed:
            if not self.room:
                raise _SliceEndedError
            self.room -= 1
            self._passed.add(name)


async def load(*modules: str) -> None:
    """Import these modules, and let the page take input between slices of the work."""
    for module in modules:
        for _ in importing(module):
            await asyncio.sleep(0)


def importing(module: str) -> Iterator[None]:
    """Try the import again and again, and break it off each time that it has done a slice.

    Each try gets further: finished modules stay imported, and ui/static/sitecustomize.py keeps the
    compiled code of the others. A module that is broken off has run nothing but its own imports.
    """
    gate = _Gate()
    while module not in sys.modules:
        gate.room = _MODULES_IN_A_SLICE
        sys.meta_path.insert(0, gate)
        try:
            with suppress(_SliceEndedError):
                import_module(module)
        finally:
            sys.meta_path.remove(gate)
        yield
