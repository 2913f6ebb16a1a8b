"""Runs inside Pyodide at build time, so that no visitor's browser has to compile anything."""

import ast
import importlib
import importlib.util
import io
import json
import marshal
import sys
import zipfile
from pathlib import Path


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
    return _zip(sources, zipfile.ZIP_DEFLATED)


def app_zip(request: memoryview) -> bytes:
    """Left uncompressed: Brotli over the whole file is far smaller than deflate on each member."""
    return _zip(json.loads(bytes(request)), zipfile.ZIP_STORED)


def _zip(sources: dict[str, str], compression: int) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, text in sorted(sources.items()):
            content = text.encode()
            if name.endswith(".py"):
                # An empty time and size in the header: there is no source file to compare with.
                header = importlib.util.MAGIC_NUMBER + bytes(12)
                name, content = name + "c", header + _bytecode(name, text)
            archive.writestr(zipfile.ZipInfo(name), content, compression, compresslevel=9)
    return output.getvalue()


def _bytecode(name: str, source: str) -> bytes:
    tree = ast.parse(source, name)
    if name.startswith(("engine/", "ui/")):
        # Nothing reads a function's annotations at run time, and each costs a code object.
        for node in ast.walk(tree):
            if isinstance(node, ast.arg):
                node.annotation = None
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                node.returns = None
    # Level 2 drops docstrings, which Pyodide's own start-up reads.
    optimize = 1 if name.startswith(("pyodide/", "_pyodide/")) else 2
    return marshal.dumps(compile(tree, name, "exec", dont_inherit=True, optimize=optimize))
