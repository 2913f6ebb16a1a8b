"""A browser and a server for the browser benchmarks."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import BrowserContext, sync_playwright

from tests.e2e.browsers import launch_options
from tests.e2e.crashes import crashes_reported
from tests.e2e.hosts import GameServer
from tests.e2e.player import DESKTOP, Player

_SETTINGS = """if (location.protocol === "http:") {
    localStorage["minesweeper.setting.welcomed"] = true;
    localStorage["minesweeper.setting.flag_mode"] = false;
}"""


class Bench(NamedTuple):
    profile: BrowserContext
    server: GameServer
    scratch: Path

    def player(self, url: str | None = None) -> Player:
        return Player(self.profile.new_page(), url or self.server.url)


@contextmanager
def bench() -> Iterator[Bench]:
    """The profile is on disk, as a player's is: only such a one caches compiled WebAssembly."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        scratch, options = Path(folder), launch_options(playwright, thrifty=False) | DESKTOP
        profile = playwright.chromium.launch_persistent_context(scratch / "profile", **options)
        with crashes_reported(), closing(profile), GameServer(scratch) as server:
            profile.add_init_script(_SETTINGS)
            yield Bench(profile, server, scratch)
