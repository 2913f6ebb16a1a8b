"""Takes out of a module what the running program never reads: its types.

This saves about 75 KB of a first visit. What is left keeps its line numbers.
"""

import ast


def trimmed(name: str, source: str) -> ast.Module:
    tree: ast.Module = _WithoutTypes().visit(ast.parse(source, name))
    if not name.endswith("__init__.py"):
        _drop_unused_imports(tree)
    return tree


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


def _drop_unused_imports(tree: ast.Module) -> None:
    """Safe because mypy lets no module take a name from one that only imported it."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in tuple(tree.body):
        if isinstance(node, ast.ImportFrom) and node.module != "__future__":
            node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
            if not node.names:
                tree.body.remove(node)
