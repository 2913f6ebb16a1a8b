"""A browser and a server for the browser benchmarks."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import BrowserContext, sync_playwright

from server.commands.export import export_site
from tests.e2e.browsers import launch_options
from tests.e2e.crashes import crashes_reported
from tests.e2e.hosts import GameServer, StaticHost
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
    def hosting(self, site: Path) -> Iterator[str]:
        """The address of a built site on a static host of its own."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        export_site(site, folder)
        with closing(StaticHost(folder)) as host:
            yield host.url


def other_site(description: str | None) -> Path | None:
    """The built site that the command line names for comparison, if any."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--against", type=Path, metavar="SITE", help="compare with another checkout's build/site"
    )
    site: Path | None = parser.parse_args().against
    if site and not (site / "index.html").is_file():
        parser.error(f"{site} is not a built site")
    return site


@contextmanager
def bench() -> Iterator[Bench]:
    """The profile is on disk, as a player's is: only such a one caches compiled WebAssembly."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        scratch, options = Path(folder), launch_options(playwright, thrifty=False) | DESKTOP
        profile = playwright.chromium.launch_persistent_context(scratch / "profile", **options)
        with crashes_reported(), closing(profile), GameServer(scratch) as server:
            profile.add_init_script(_SETTINGS)
            yield Bench(profile, server, scratch)
