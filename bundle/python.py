"""The zips of Python: a trimmed standard library, the application, and the packages it uses."""

import ast
import json
import sys
from importlib.metadata import files
from importlib.util import resolve_name

from bundle.catalogs import catalogs
from bundle.tools import LOCK_FILE, NODE_MODULES, ROOT, BuildError, cached, digest, run

# A fixed list rather than whatever the application imports today: changing it changes the runtime,
# which every installed copy must then download again.
STANDARD_MODULES = (
    *("__future__", "asyncio", "base64", "binascii", "bisect", "codecs", "collections"),
    *("contextlib", "copy", "csv", "dataclasses", "datetime", "enum", "functools", "gc", "hashlib"),
    *("heapq", "html", "importlib", "inspect", "io", "itertools", "json", "math", "operator", "os"),
    *("pathlib", "random", "re", "struct", "sys", "time", "traceback", "typing", "unicodedata"),
    *("urllib.parse", "zipimport", "zlib"),
)
# Imported only when some call needs them, so they must be asked for by name.
_LATE_MODULES = (
    *("annotationlib", "pyodide.code", "pyodide.ffi", "pyodide.webloop"),
    *("encodings.ascii", "encodings.cp437", "encodings.cp1252", "encodings.latin_1"),
    *("encodings.utf_8_sig", "encodings.utf_16", "encodings.utf_16_be", "encodings.utf_16_le"),
    *("encodings.gbk", "encodings.cp1251", "encodings.cp1254", "encodings.unicode_escape"),
)
# Pyodide's start-up imports these if it can, and nothing then uses them.
_NEEDLESS = ("ssl", "bz2", "lzma", "compression")
# Start-up makes almost no garbage. ui/browser/start.py turns the collector on again.
_AT_START = "import gc; gc.disable()"
# The page has no use for the parts of the engine that only programmers call.
_NOT_IN_THE_APP = ("engine/bots/", "engine/drawing.py", "engine/formats/position", "ui/static/")
# These run inside Pyodide, so that the site's bytes do not depend on the Python that builds it.
_SHRINKING = ("bundle/shrinking.py", "bundle/trimming.py")
_PYSCRIPT_SOURCES = NODE_MODULES / "@pyscript" / "core" / "src" / "stdlib"


def library_zip() -> bytes:
    sources = {
        path.relative_to(_PYSCRIPT_SOURCES).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(_PYSCRIPT_SOURCES.glob("pyscript/*.py"))
    }
    sources["sitecustomize.py"] = _AT_START
    request = {
        "modules": STANDARD_MODULES + _LATE_MODULES,
        "without": _NEEDLESS,
        "sources": sources,
    }
    return _in_pyodide("library_zip", request)


def app_sources() -> dict[str, str]:
    """The Python that the page can import, by path."""
    paths = sorted([*ROOT.glob("engine/**/*.py"), *ROOT.glob("ui/**/*.py")])
    names = (path.relative_to(ROOT).as_posix() for path in paths)
    return {
        name: (ROOT / name).read_text(encoding="utf-8")
        for name in names
        if not name.startswith(_NOT_IN_THE_APP)
    }


def packages_zip() -> bytes:
    """The `fsrs` package, less its optimizer, which needs PyTorch."""
    sources = _installed_sources("fsrs")
    del sources["fsrs/optimizer.py"]
    return shrunk_zip(sources, compiled=[])


def app_zip() -> bytes:
    sources = app_sources()
    for language, catalog in catalogs().items():
        compact = json.dumps(catalog, ensure_ascii=False, separators=(",", ":"))
        sources[f"locales/{language}.json"] = compact
    # Source downloads at half the size of bytecode, so only start-up is worth compiling.
    return shrunk_zip(sources, compiled=start_up_files(sources))


def start_up_files(sources: dict[str, str]) -> list[str]:
    """The files that are imported before the first move, outside any function."""
    found: set[str] = set()
    waiting = ["ui.browser.start"]
    while waiting:
        stem = waiting.pop().replace(".", "/")
        for name in {f"{stem}.py", f"{stem}/__init__.py"} & sources.keys() - found:
            found.add(name)
            package = name.rpartition("/")[0].replace("/", ".")
            waiting += package, package.rpartition(".")[0]
            for node in ast.parse(sources[name]).body:
                if isinstance(node, ast.ImportFrom):
                    module = resolve_name("." * node.level + (node.module or ""), package)
                    waiting += module, *(f"{module}.{alias.name}" for alias in node.names)
    return sorted(found)


def check_imports(name: str, source: str) -> None:
    """Refuse a standard module that the browser will not have."""
    for node in ast.walk(ast.parse(source, name)):
        if isinstance(node, ast.Import):
            imported = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            imported = [node.module or ""]
        else:
            continue
        for module in imported:
            package = module.partition(".")[0]
            if package in sys.stdlib_module_names and not {module, package} & {*STANDARD_MODULES}:
                raise BuildError(f"{name} imports {module}, which is not in STANDARD_MODULES")


def shrunk_zip(sources: dict[str, str], compiled: list[str]) -> bytes:
    """The files named in `compiled` go in as bytecode, and other Python as minified source."""
    for name, source in sources.items():
        if name.endswith(".py"):
            check_imports(name, source)
    tools = _installed_sources("python-minifier") | {
        name: (ROOT / name).read_text(encoding="utf-8") for name in _SHRINKING
    }
    return _in_pyodide("app_zip", {"sources": sources, "compiled": compiled, "tools": tools})


def _installed_sources(package: str) -> dict[str, str]:
    paths = sorted(path for path in files(package) or () if path.suffix == ".py")
    return {str(path): path.read_text(encoding="utf-8") for path in paths}


def _in_pyodide(job: str, request: object) -> bytes:
    stdin = json.dumps(request).encode()
    key = digest(stdin, LOCK_FILE.read_bytes(), (ROOT / "bundle" / "precompile.py").read_bytes())
    return cached(f"{job}-{key}", lambda: run("node", "bundle/in_pyodide.mjs", job, stdin=stdin))
