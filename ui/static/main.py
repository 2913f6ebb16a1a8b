"""The script that PyScript runs. Everything else comes in the zips under /app."""

import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from zipimport import zipimporter

import js


class OwnArchives:
    """Finds the packages that have a zip of their own. Python then finds the modules in each."""

    def __init__(self) -> None:
        self._archives = {path.stem for path in Path("/app").iterdir()}

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._archives:
            return None
        parents = "/".join(name.split(".")[:-1])
        return zipimporter(f"/app/{name}.zip/{parents}").find_spec(name)


try:
    sys.meta_path.insert(0, OwnArchives())
    from ui.browser.start import start

    start()
except Exception as error:
    js.minesweeperShell.fail("shell.failed.start", repr(error))
    raise
