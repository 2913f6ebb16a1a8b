"""Finding or installing Chromium, for the tests and the benchmarks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Playwright, sync_playwright

from tests.e2e.crashes import DUMP_ARGUMENTS, DUMP_FOLDER, DUMP_VARIABLES

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# The engine without the browser around it. It takes a fifth less work, but cannot install an app
# and has no Background Sync.
_SHELL = "chromium-headless-shell"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Each test starts Python afresh. Optimising it, emulating a GPU and drawing the browser's own
# toolbar would more than double the time, and change nothing that a test sees.
_THRIFTY = [
    "--js-flags=--liftoff-only",
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,PaintHolding",
]


def launch_options(
    playwright: Playwright, *, thrifty: bool = True, shell_will_do: bool = False
) -> dict[str, Any]:
    """The browser named by CHROMIUM, or one on the PATH, or else Playwright's own."""
    names = (_SHELL, *_NAMES) if shell_will_do else _NAMES
    on_path = next(filter(None, map(shutil.which, names)), None)
    path = os.environ.get("CHROMIUM") or on_path or playwright.chromium.executable_path
    DUMP_FOLDER.mkdir(parents=True, exist_ok=True)
    arguments = _QUIET + DUMP_ARGUMENTS + (_THRIFTY if thrifty else [])
    return {"executable_path": path, "args": arguments, "env": os.environ | DUMP_VARIABLES}


def _is_installed() -> bool:
    with sync_playwright() as playwright:
        return Path(launch_options(playwright)["executable_path"]).exists()


def ensure_installed() -> None:
    if not _is_installed():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
    if not _is_installed():
        sys.exit("the tests need Chromium: install it, or name its program in CHROMIUM")


if __name__ == "__main__":
    ensure_installed()
