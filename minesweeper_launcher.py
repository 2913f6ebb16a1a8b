"""The `minesweeper` command. In a wheel, the server is in a private folder."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path


def main() -> int:
    private = Path(__file__).with_name("_minesweeper")
    if private.is_dir():
        sys.path.insert(0, str(private))
        # The server knows the library by the name that it has in a checkout.
        import_folder("minesweeper", name="engine")
    from server.commands.cli import main as run

    return run()


def import_folder(folder: str, name: str) -> None:
    """Import the package in a folder beside this file, under another name."""
    spec = spec_from_file_location(name, Path(__file__).with_name(folder) / "__init__.py")
    assert spec and spec.loader
    sys.modules[name] = package = module_from_spec(spec)
    spec.loader.exec_module(package)
