"""Runs inside Pyodide at build time, so that no visitor's browser compiles anything to start."""

import ast
import importlib
import importlib.util
import io
import json
import marshal
import sys
import zipfile
from pathlib import Path

# An empty time and size: there is no source file to compare with.
_HEADER = importlib.util.MAGIC_NUMBER + bytes(12)


def library_zip(request: memoryview) -> bytes:
    """The named standard modules, all that they import, and some extra sources, as bytecode."""
    asked = json.loads(bytes(request))
    for name in asked["modules"]:
        importlib.import_module(name)
    [stock] = [Path(entry) for entry in sys.path if entry.endswith(".zip")]
    # Frozen modules are inside the interpreter already.
    loaded = {
        name.replace(".", "/")
        for name, module in sys.modules.items()
        if name.partition(".")[0] not in asked["without"]
        and getattr(getattr(module, "__spec__", None), "origin", None) != "frozen"
    }
    sources = dict(asked["sources"])
    with zipfile.ZipFile(stock) as archive:
        for name in archive.namelist():
            if name.removesuffix(".py").removesuffix("/__init__") in loaded:
                sources[name] = archive.read(name).decode()
    members = {name + "c": _library_pyc(name, text) for name, text in sorted(sources.items())}
    return _zip(members, zipfile.ZIP_DEFLATED)


def app_zip(request: memoryview) -> bytes:
    """Left uncompressed: Brotli over the whole file is far smaller than deflate on each member."""
    asked = json.loads(bytes(request))
    _install(asked["tools"])
    from bundle.shrinking import small_code, small_source

    members = {}
    for name, text in sorted(asked["sources"].items()):
        if name in asked["compiled"]:
            members[name + "c"] = _HEADER + marshal.dumps(small_code(name, text))
        else:
            members[name] = (small_source(name, text) if name.endswith(".py") else text).encode()
    # Brotli does better when texts, source and bytecode are each in one run.
    by_kind = sorted(members, key=lambda name: Path(name).suffix)
    return _zip({name: members[name] for name in by_kind}, zipfile.ZIP_STORED)


def _install(sources: dict[str, str]) -> None:
    """Write modules into Pyodide's working folder, which is in memory and on the path."""
    for name, text in sources.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    importlib.invalidate_caches()


def _library_pyc(name: str, source: str) -> bytes:
    tree = ast.parse(source, name)
    # Level 2 drops docstrings, which Pyodide's own start-up reads.
    optimize = 1 if name.startswith(("pyodide/", "_pyodide/")) else 2
    return _HEADER + marshal.dumps(
        compile(tree, name, "exec", dont_inherit=True, optimize=optimize)
    )


def _zip(members: dict[str, bytes], compression: int) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression, compresslevel=9)
    return output.getvalue()
