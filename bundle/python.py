"""The app's Python as packs, one for each feature, so that an update fetches few of them."""

import ast
from importlib.metadata import files
from importlib.util import resolve_name

from bundle.in_pyodide import in_pyodide, own_sources
from bundle.library import check_imports
from bundle.tools import ROOT, Files, unzipped

# Each of these packages has a pack, which also holds its subpackages that have none.
_PACKS = (
    *("engine", "engine.formats", "engine.solver", "engine.training"),
    *("ui", "ui.game", "ui.learn", "ui.learn.train", "ui.online", "ui.records"),
    *("ui.browser", "ui.browser.board", "ui.browser.panels", "ui.browser.platform"),
    "ui.browser.screens",
)
# The page has no use for the parts of the engine that only programmers call.
_NOT_IN_THE_APP = ("engine/bots/", "engine/drawing.py", "engine/formats/position", "ui/static/")
# These run inside Pyodide, so that the site's bytes do not depend on the Python that builds it.
_SHRINKING = ("bundle/shrinking.py", "bundle/trimming.py")


def app_sources() -> dict[str, str]:
    """The Python that the page can import, by path."""
    paths = sorted([*ROOT.glob("engine/**/*.py"), *ROOT.glob("ui/**/*.py")])
    names = (path.relative_to(ROOT).as_posix() for path in paths)
    return own_sources(*(name for name in names if not name.startswith(_NOT_IN_THE_APP)))


def app_packs() -> Files:
    """By package. They include `fsrs`, less its optimizer, which needs PyTorch."""
    sources = app_sources()
    packs: dict[str, dict[str, str]] = {"fsrs": _installed_sources("fsrs")}
    del packs["fsrs"]["fsrs/optimizer.py"]
    for name, source in sources.items():
        holders = (each for each in _PACKS if name.startswith(each.replace(".", "/") + "/"))
        packs.setdefault(max(holders, key=len), {})[name] = source
    # Source downloads at half the size of bytecode, so only start-up is worth compiling.
    return shrunk_packs(packs, compiled=start_up_files(sources))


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


def shrunk_packs(packs: dict[str, dict[str, str]], compiled: list[str]) -> Files:
    """The files named in `compiled` go in as bytecode, and the others as minified source."""
    tools = _installed_sources("python-minifier") | own_sources(*_SHRINKING)
    for sources in packs.values():
        for name, source in sources.items():
            check_imports(name, source)
    request = {"packs": packs, "compiled": compiled, "tools": tools}
    return unzipped(in_pyodide("app_packs", request))


def _installed_sources(package: str) -> dict[str, str]:
    paths = sorted(path for path in files(package) or () if path.suffix == ".py")
    return {str(path): path.read_text(encoding="utf-8") for path in paths}
