"""Pyodide, PyScript and the font: the large files that outlast many versions of the app."""

import json

from bundle.python import library_zip
from bundle.tools import NODE_MODULES, STATIC, Files

_PYODIDE = NODE_MODULES / "pyodide"
_PYSCRIPT = NODE_MODULES / "@pyscript" / "core" / "dist"
_FONTS = NODE_MODULES / "@fontsource-variable" / "nunito" / "files"

# With its plugins off and its configuration as JSON, this is all of PyScript that a page loads.
_PYSCRIPT_FILES = ("core.js", "core-*.js", "error-*.js")


def runtime_files() -> Files:
    paths = [_PYODIDE / name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")]
    paths += [path for pattern in _PYSCRIPT_FILES for path in _PYSCRIPT.glob(pattern)]
    paths += [_FONTS / f"nunito-{part}-wght-normal.woff2" for part in ("latin", "latin-ext")]
    paths.append(STATIC / "boot" / "interpreter.js")
    files = {path.name: path.read_bytes() for path in paths}
    files["python_stdlib.zip"] = library_zip()
    return files


def empty_lock() -> dict[str, object]:
    """Pyodide's lock file without its packages, as none is ever installed."""
    return {
        "info": json.loads((_PYODIDE / "pyodide-lock.json").read_bytes())["info"],
        "packages": {},
    }
