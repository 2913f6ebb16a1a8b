"""Firefox and WebKit, started from the programs on PATH. Nothing is downloaded."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

# It is in the folder that a browser is given, and Firefox writes the page's console to it.
LOG = "driver.log"
_CHOSEN_FOLDER = 2


def program(*names: str, install: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    pytest.fail(f"{' or '.join(names)} is not on PATH. Install {install}.", pytrace=False)


@contextmanager
def firefox(folder: Path) -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = program(
        "firefox-esr", "firefox", install="Firefox (Debian: apt-get install firefox-esr)"
    )
    options.add_argument("--headless")
    options.add_argument("--window-size=1024,768")
    options.set_preference("intl.accept_languages", "en")
    options.set_preference("devtools.console.stdout.content", True)
    options.set_preference("browser.download.folderList", _CHOSEN_FOLDER)
    options.set_preference("browser.download.dir", str(folder))
    driver = program(
        "geckodriver", install="it from your system's packages, from conda-forge or from Mozilla"
    )
    service = webdriver.FirefoxService(driver, log_output=str(folder / LOG))
    with webdriver.Firefox(options, service) as browser:
        yield browser


@contextmanager
def webkit(folder: Path) -> Iterator[WebDriver]:
    driver = program(
        "WebKitWebDriver", install="WebKitGTK's driver (Debian: apt-get install webkit2gtk-driver)"
    )
    with _virtual_display() as display:
        environment = os.environ | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "LC_ALL": "C.UTF-8",
            # There is no graphics card, and imitating one takes most of the processor.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
            "XDG_CACHE_HOME": str(folder / "cache"),
            "XDG_DATA_HOME": str(folder / "data"),
        }
        service = webdriver.WebKitGTKService(driver, log_output=str(folder / LOG), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@contextmanager
def _virtual_display() -> Iterator[str]:
    """WebKitGTK has no headless mode."""
    xvfb = program("Xvfb", install="the virtual X server (Debian: apt-get install xvfb)")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            number = process.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            process.terminate()
