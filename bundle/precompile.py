"""Runs inside Pyodide at build time, so that no visitor's browser compiles anything to start."""

import ast
import importlib
import importlib.util
import io
import json
import marshal
import sys
import zipfile
from collections.abc import Container
from pathlib import Path
from typing import Any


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
    return _zip(sources, zipfile.ZIP_DEFLATED, compiled=sources)


def app_zip(request: memoryview) -> bytes:
    """Left uncompressed: Brotli over the whole file is far smaller than deflate on each member."""
    asked = json.loads(bytes(request))
    return _zip(asked["sources"], zipfile.ZIP_STORED, compiled=asked["compiled"])


def _zip(sources: dict[str, str], compression: int, compiled: Container[str]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, text in sorted(sources.items()):
            content = text.encode()
            if name.endswith(".py") and name not in compiled:
                content = ast.unparse(_without_docstrings(_trimmed(name, text))).encode()
            elif name.endswith(".py"):
                # An empty time and size in the header: there is no source file to compare with.
                header = importlib.util.MAGIC_NUMBER + bytes(12)
                name, content = name + "c", header + _bytecode(name, text)
            archive.writestr(zipfile.ZipInfo(name), content, compression, compresslevel=9)
    return output.getvalue()


def _trimmed(name: str, source: str) -> ast.Module:
    tree: ast.Module = _WithoutTypes().visit(ast.parse(source, name))
    if not name.endswith("__init__.py"):
        _drop_unused_imports(tree)
    return tree


def _without_docstrings(tree: ast.Module) -> ast.Module:
    documented = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
    for node in ast.walk(tree):
        if isinstance(node, documented) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
    return tree


def _bytecode(name: str, source: str) -> bytes:
    if name.startswith(("engine/", "ui/")):
        tree = _trimmed(name, source)
        _flatten_lines(tree, 1)
    else:
        tree = ast.parse(source, name)
    # Level 2 drops docstrings, which Pyodide's own start-up reads.
    optimize = 1 if name.startswith(("pyodide/", "_pyodide/")) else 2
    return marshal.dumps(compile(tree, name, "exec", dont_inherit=True, optimize=optimize))


class _WithoutTypes(ast.NodeTransformer):
    """Takes out what only a type checker reads. The annotations of a class's fields stay."""

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        node.returns = None
        for inner in ast.walk(node):
            if isinstance(inner, ast.AnnAssign):
                inner.annotation = ast.copy_location(ast.Constant(None), inner)
        return self.generic_visit(node)

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        return self.visit_FunctionDef(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        if "Protocol" in map(ast.unparse, node.bases):
            node.bases, node.body = [], [ast.copy_location(ast.Pass(), node)]
        return self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        return (
            node.orelse if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)
        )


def _flatten_lines(node: Any, line: int) -> None:
    """Put all of a function on its first line. Tables of lines are an eighth of the download."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        line = node.lineno
    if hasattr(node, "lineno"):
        node.lineno = node.end_lineno = line
        node.col_offset = node.end_col_offset = 0
    for child in ast.iter_child_nodes(node):
        _flatten_lines(child, line)


def _drop_unused_imports(tree: ast.Module) -> None:
    """Safe because mypy lets no module take a name from one that only imported it."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in tuple(tree.body):
        if isinstance(node, ast.ImportFrom) and node.module != "__future__":
            node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
            if not node.names:
                tree.body.remove(node)
