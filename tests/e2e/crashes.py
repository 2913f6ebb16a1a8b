"""When Chromium's renderer crashes: keeping its dump, and saying which page it was."""

import atexit
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import ConsoleMessage, Page

from tests.project import ROOT

# A folder for each process, so that tests running side by side do not claim each other's dumps.
DUMP_FOLDER = ROOT / "build" / "crashes" / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}"
# The headless shell goes by the arguments, and the whole browser by the variable.
DUMP_ARGUMENTS = ["--enable-crash-reporter", f"--crash-dumps-dir={DUMP_FOLDER}"]
DUMP_VARIABLES = {"BREAKPAD_DUMP_LOCATION": str(DUMP_FOLDER)}

# A crashed page cannot be asked how far it got, so every page says so as it goes.
_STARTING, _STARTED = "while it was starting", "after it had started"
_TELL_PHASE = f"""if (window === top) {{
    console.debug("{_STARTING}");
    new MutationObserver((_, observer) => {{
        observer.disconnect();
        console.debug("{_STARTED}");
    }}).observe(document, {{subtree: true, attributeFilter: ["data-ready"]}});
}}"""

_unreported: list[str] = []


class RendererCrashError(Exception):
    """The message names each page that crashed, and the dumps."""


def watch_for_crash(page: Page) -> None:
    phase = _STARTING

    def follow(message: ConsoleMessage) -> None:
        nonlocal phase
        if message.text in (_STARTING, _STARTED):
            phase = message.text

    page.add_init_script(_TELL_PHASE)
    page.on("console", follow)
    page.on("crash", lambda _: _unreported.append(f"{page.url} crashed {phase}"))


@contextmanager
def crashes_reported() -> Iterator[None]:
    """Fail if a watched page crashes, in place of whatever error the crash leads to."""
    earlier = dumps()
    try:
        yield
    finally:
        if _unreported:
            pages = "; ".join(_unreported)
            _unreported.clear()
            kept = ", ".join(map(str, sorted(dumps() - earlier))) or f"none new in {DUMP_FOLDER}"
            raise RendererCrashError(f"{pages}. Dump: {kept}")


def dumps() -> set[Path]:
    return set(DUMP_FOLDER.glob("*/*.dmp"))


@atexit.register
def _drop_folder_without_dumps() -> None:
    if not dumps():
        shutil.rmtree(DUMP_FOLDER, ignore_errors=True)
