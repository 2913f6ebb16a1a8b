"""Putting a new version on a static host, and watching a page take it up."""

import re
import shutil

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError

from server.commands.export import export_site
from server.http.site import built_site

VERSION = "document.querySelector('meta[name=minesweeper-version]').content"
WAITING = "(await navigator.serviceWorker.getRegistration()).waiting"


def deploy_another_version(folder, scratch, api=None):
    """The same site with another stamp and its app files in another folder."""
    site = shutil.copytree(
        built_site(), scratch / "next", ignore=shutil.ignore_patterns("*.br", "*.gz")
    )
    [app] = (site / "app").iterdir()
    app.rename(app.with_name("next"))
    [version] = re.findall(
        'minesweeper-version" content="(\\w+)"', (site / "index.html").read_text()
    )
    for name in ("index.html", "sw.js"):
        text = (site / name).read_text().replace(app.name, "next").replace(version, "0" * 12)
        (site / name).write_text(text)
    shutil.rmtree(folder / "app")
    export_site(site, folder, api)


def check_for_update(player):
    """Resolves once the new worker has installed or failed to."""
    player.page.evaluate("""async () => {
        const {installing} = await (await navigator.serviceWorker.getRegistration()).update();
        if (installing) await new Promise((resolve) => { installing.onstatechange = resolve });
    }""")


def wait_for_update(player):
    while not player.page.evaluate(f"async () => Boolean({WAITING})"):
        check_for_update(player)


def update_by_new_game(player):
    """Start a new game, and wait for the page to come up in the new version."""
    old = player.page.evaluate(VERSION)
    try:
        with player.page.expect_event("load", timeout=10_000):
            player.page.click("#new-game")
    except PlaywrightTimeoutError:
        # Chromium sometimes holds the new worker back for as long as this page stays open.
        for _ in range(5):
            player.page.goto("about:blank")
            player.page.wait_for_timeout(2000)
            if player.visit().page.evaluate(VERSION) != old:
                break
