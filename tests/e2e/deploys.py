"""Putting a new version on a static host, and watching a page take it up."""

import re
import shutil

from server.export import export_site
from server.site import built_site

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
    # Chromium lets the new worker in only once the old one is idle, and a debugger keeps that one
    # awake. So it is stopped first, and the wait covers the five minutes that it may be allowed.
    player.devtools.send("ServiceWorker.enable")
    player.devtools.send("ServiceWorker.stopAllWorkers")
    with player.page.expect_event("load", timeout=330_000):
        player.page.click("#new-game")
