"""The app's Python as the bytecode that downloads smallest. Runs inside Pyodide at build time.

It keeps the names of files and functions, for tracebacks, and of parameters, for callers.
"""

import ast
import inspect
from functools import cache
from types import CodeType
from typing import Any

from bundle.trimming import trimmed

# An entry in a table of lines: the next 8 code units, which are 16 bytes, are on the same line.
_SAME_LINE, _BYTES_PER_ENTRY = b"\xef\x00", 16
_FEWEST_ENTRIES = 32


def small_code(name: str, source: str) -> CodeType:
    tree = trimmed(name, source)
    _flatten_lines(tree, 1)
    return _slimmed(compile(tree, name, "exec", dont_inherit=True, optimize=2))


def _slimmed(code: CodeType) -> CodeType:
    inner = (_slimmed(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(
        co_consts=tuple(inner),
        co_qualname=code.co_name,
        co_varnames=_short_locals(code),
        co_linetable=_one_line_table(len(code.co_code)),
    )


def _short_locals(code: CodeType) -> tuple[str, ...]:
    """Bytecode finds a local by its place. Only parameters and cells are matched by name."""
    starred = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    parameters = code.co_argcount + code.co_kwonlyargcount + starred.bit_count()
    return tuple(
        name if place < 0 or name in code.co_cellvars else f".{place + 1}"
        for place, name in enumerate(code.co_varnames, -parameters)
    )


def _one_line_table(code_bytes: int) -> bytes:
    """A line table that puts all the code on one line.

    Its length is rounded up, so that functions share tables. A table that is too short breaks
    `traceback`.
    """
    return _table(max(_FEWEST_ENTRIES, 2 ** (code_bytes // _BYTES_PER_ENTRY).bit_length()))


@cache
def _table(entries: int) -> bytes:
    """One object for each length, which marshal then writes once in each file."""
    return _SAME_LINE * entries


def _flatten_lines(node: Any, line: int) -> None:
    """Put all of a function on its first line, where the compiler needs no code to mark lines."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        line = node.lineno
    if hasattr(node, "lineno"):
        node.lineno = node.end_lineno = line
        node.col_offset = node.end_col_offset = 0
    for child in ast.iter_child_nodes(node):
        _flatten_lines(child, line)
