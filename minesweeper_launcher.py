"""The `minesweeper` command. In a wheel, the packages it needs are in a private folder."""

import sys
from pathlib import Path


def main() -> int:
    private = Path(__file__).with_name("_minesweeper")
    if private.is_dir():
        sys.path.insert(0, str(private))
    from server.commands.cli import main as run

    return run()
