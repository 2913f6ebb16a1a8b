"""Importing code that ships as source, without freezing the page while it is compiled."""

import asyncio
import sys
import zipimport
from collections.abc import Iterator
from functools import lru_cache
from importlib import import_module
from typing import Any

# A browser compiles this much in about 20 ms.
_BYTES_IN_A_SLICE = 6000

# `zipimport` has no public way to step in where it compiles a module.
_zipimport: Any = zipimport


class _SliceEndedError(BaseException):
    """It unwinds an import that has compiled enough for now."""


def compile_each_module_once() -> None:
    """`zipimport` compiles a module to learn its file's name, and then again to run it."""
    _zipimport._compile_source = lru_cache(maxsize=1)(_zipimport._compile_source)


async def load(*modules: str) -> None:
    """Import these modules, and let the page take input between slices of the work."""
    for module in modules:
        for _ in importing(module):
            await asyncio.sleep(0.001)


def importing(module: str) -> Iterator[None]:
    """Try the import again and again, and break it off each time that it has compiled a slice.

    Each try gets further, since finished modules stay imported and compiled ones are remembered.
    A module that is broken off has run nothing but its own imports.
    """
    compile_source = _zipimport._compile_source
    compiled: dict[str, object] = {}
    spent = 0

    def compile_within_slice(path: str, source: bytes) -> object:
        nonlocal spent
        if path not in compiled:
            if spent >= _BYTES_IN_A_SLICE:
                raise _SliceEndedError
            compiled[path] = compile_source(path, source)
            spent += len(source)
        return compiled[path]

    while module not in sys.modules:
        spent, _zipimport._compile_source = 0, compile_within_slice
        try:
            import_module(module)
        except _SliceEndedError:
            pass
        finally:
            _zipimport._compile_source = compile_source
        yield
