"""Pyodide, PyScript and the font: the large files that outlast many versions of the app."""

import json

from bundle.python import library_zip
from bundle.tools import NODE_MODULES, STATIC, Files

_PYODIDE = NODE_MODULES / "pyodide"
_PYSCRIPT = NODE_MODULES / "@pyscript" / "core" / "dist"
_FONTS = NODE_MODULES / "@fontsource-variable" / "nunito" / "files"

# PyScript fetches its TOML parser and six plugins as it starts, even with the plugins off.
_PYSCRIPT_FILES = (
    *("core.js", "core-*.js", "toml-*.js", "deprecations-manager-*.js", "donkey-*.js"),
    *("error-*.js", "py-editor-*.js", "py-game-*.js", "py-terminal-*.js"),
)


def runtime_files() -> Files:
    paths = [_PYODIDE / name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")]
    paths += [path for pattern in _PYSCRIPT_FILES for path in _PYSCRIPT.glob(pattern)]
    paths += [_FONTS / f"nunito-{part}-wght-normal.woff2" for part in ("latin", "latin-ext")]
    paths.append(STATIC / "boot" / "interpreter.js")
    files = {path.name: path.read_bytes() for path in paths}
    files["python_stdlib.zip"] = library_zip()
    # No package is ever installed, so only the lock file's description of the runtime is kept.
    lock = json.loads((_PYODIDE / "pyodide-lock.json").read_bytes())
    files["pyodide-lock.json"] = json.dumps({"info": lock["info"], "packages": {}}).encode()
    return files
