"""Moves a library module's imports into the functions that use them. Runs inside Pyodide.

Start-up then no longer loads those modules, and the site can leave out the ones that nothing calls.
"""

import ast
import importlib
from collections.abc import Container, Iterator
from importlib.util import resolve_name

_Import = ast.Import | ast.ImportFrom
_Function = ast.FunctionDef | ast.AsyncFunctionDef


def with_late_imports(name: str, source: str, late: Container[str]) -> ast.Module:
    """An import of a module in `late` stays where it is only if the module's own body needs it."""
    tree = ast.parse(source, name)
    package = name.rpartition("/")[0].replace("/", ".")
    for statement in [each for each in tree.body if isinstance(each, _Import)]:
        if (module := _module_of(statement, package)) not in late:
            continue
        if isinstance(statement, ast.Import):
            _ConstantsOf(module).visit(tree)
        bound = {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
        at_import = list(_run_at_import(tree))
        if not any(isinstance(node, ast.Name) and node.id in bound for node in at_import):
            tree.body.remove(statement)
            for function in at_import:
                if isinstance(function, _Function) and _needs(function, bound):
                    function.body.insert(1 if ast.get_docstring(function) else 0, statement)
    return ast.fix_missing_locations(tree)


def _module_of(statement: _Import, package: str) -> str:
    if isinstance(statement, ast.Import):
        return statement.names[0].name if len(statement.names) == 1 else ""
    return resolve_name("." * statement.level + (statement.module or ""), package)


def _run_at_import(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but those in the bodies of functions and in annotations, which run later."""
    yield node
    later = [getattr(node, "annotation", None), getattr(node, "returns", None)]
    later += node.body if isinstance(node, _Function) else []
    for child in ast.iter_child_nodes(node):
        if child not in later:
            yield from _run_at_import(child)


def _needs(function: _Function, names: set[str]) -> bool:
    """Whether a function uses the import. A parameter of the same name does not count."""
    used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    return bool(names & (used - parameters))


class _ConstantsOf(ast.NodeTransformer):
    """Writes the values of a module's constants, such as `socket.AF_INET`, in their place."""

    def __init__(self, module: str) -> None:
        self._name = module
        self._module = importlib.import_module(module)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr.isupper() and ast.unparse(node.value) == self._name:
            value = getattr(self._module, node.attr, None)
            if isinstance(value, int | str) and isinstance(node.ctx, ast.Load):
                return ast.Constant(int(value) if isinstance(value, int) else value)
        return self.generic_visit(node)
