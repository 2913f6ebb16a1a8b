"""The app's Python as packs of bytecode, by feature, so that an update fetches few of them."""

from importlib.metadata import files

from bundle.in_pyodide import in_pyodide, own_sources
from bundle.library import check_imports
from bundle.tools import ROOT, Files, unzipped

# Each of these packages has a pack, which also holds its subpackages that have none.
_PACKS = (
    *("engine", "engine.formats", "engine.solver", "engine.training"),
    *("ui", "ui.game", "ui.learn", "ui.online", "ui.records", "ui.storage"),
    *("ui.browser", "ui.browser.board", "ui.browser.panels", "ui.browser.platform"),
    "ui.browser.screens",
)
# The screens are too many for one pack, so they are split by the start of their file names.
_SCREENS = {
    "learn": ("board_screen", "drill", "guide", "replay", "review", "train"),
    "online": ("account", "add_device", "admin", "join", "leaderboards", "online", "outbox"),
    "records": ("adoption", "backup", "daily", "files", "history", "records", "statistics"),
}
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
    """The packs by name. They include `fsrs`, without its optimizer, which needs PyTorch."""
    packs = {"fsrs": _installed_sources("fsrs")}
    del packs["fsrs"]["fsrs/optimizer.py"]
    for path, source in app_sources().items():
        packs.setdefault(_pack_of(path), {})[path] = source
    return compiled_packs(packs)


def compiled_packs(packs: dict[str, dict[str, str]]) -> Files:
    for sources in packs.values():
        for path, source in sources.items():
            check_imports(path, source)
    return unzipped(in_pyodide("app_packs", {"packs": packs, "tools": own_sources(*_SHRINKING)}))


def _pack_of(path: str) -> str:
    for feature, beginnings in _SCREENS.items():
        if path.startswith(tuple(f"ui/browser/screens/{each}" for each in beginnings)):
            return f"ui.browser.screens.{feature}"
    return max((pack for pack in _PACKS if path.startswith(pack.replace(".", "/") + "/")), key=len)


def _installed_sources(package: str) -> dict[str, str]:
    paths = sorted(path for path in files(package) or () if path.suffix == ".py")
    return {str(path): path.read_text(encoding="utf-8") for path in paths}
