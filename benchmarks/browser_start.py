"""Warm start against an empty stock PyScript page, and the bytes of a visit and of an update."""

import gzip
import shutil
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.browser_session import Bench, bench
from benchmarks.report import report
from bundle.tools import NODE_MODULES
from server.http.site import built_site
from tests.e2e.hosts import FaultyNetwork, StaticHost

_WARM_UPS, _RUNS = 2, 7
_STOCK_PAGE = """<!doctype html>
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js
js.document.documentElement.dataset.ready = ""
</script>
"""
_NOTE_READY = """new MutationObserver(() => { window.readyAt ??= performance.now() })
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]})"""


def main() -> None:
    with bench() as running:
        _bytes(running)
    with bench() as running:
        _warm_start(running)


def _bytes(running: Bench) -> None:
    with closing(FaultyNetwork(running.server.port)) as network:
        running.player(network.url).visit().wait_until_offline_ready()
        report("First visit, against its budget", network.bytes_sent / 1e6, 5, "MB", at_most=1)
    site = built_site()
    shell = [site / "index.html", *site.glob("app/*/shell.css"), *site.glob("app/*/boot.js")]
    shell_bytes = sum(len(gzip.compress(path.read_bytes())) for path in shell)
    report("Shell, gzipped, against its budget", shell_bytes / 1000, 30, "KB", at_most=1)
    changing = [*site.glob("*.br"), *site.glob("app/*/*.br"), *site.glob("icons/*.br")]
    update_bytes = sum(path.stat().st_size for path in changing)
    report("App-only update, against its budget", update_bytes / 1000, 300, "KB", at_most=1)


def _warm_start(running: Bench) -> None:
    running.profile.add_init_script(_NOTE_READY)
    with closing(StaticHost(_stock_site(running.scratch), "max-age=31536000")) as stock:
        times: dict[str, list[float]] = {running.server.url + "?level=expert": [], stock.url: []}
        for run in range(_WARM_UPS + _RUNS):
            for address, taken in times.items():
                player = running.player(address).visit()
                taken.append(player.page.evaluate("readyAt"))
                # What a browser does after a load must not be charged to the next page.
                player.page.wait_for_timeout(5000 if run < _WARM_UPS else 1500)
                player.page.close()
    ours, theirs = (median(taken[_WARM_UPS:]) for taken in times.values())
    report("Warm start to Expert, against stock PyScript", ours, theirs, "ms", at_most=0.4)


def _stock_site(scratch: Path) -> Path:
    folder = scratch / "stock"
    shutil.copytree(NODE_MODULES / "@pyscript" / "core" / "dist", folder / "pyscript")
    shutil.copytree(NODE_MODULES / "pyodide", folder / "pyodide")
    (folder / "index.html").write_text(_STOCK_PAGE, encoding="utf-8")
    return folder


if __name__ == "__main__":
    main()
