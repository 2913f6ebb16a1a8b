"""Saving and importing backups of long histories, and the memory that it takes."""

import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.browser_session import bench
from benchmarks.long_history import write_first_version
from benchmarks.report import report
from tests.e2e.player import Player, attempts

_FEW, _MANY = 10_000, 100_000
_PATIENCE_SECONDS = 3600
_WASM_HEAP = "async () => (await minesweeperShell.python)._module.HEAPU8.length"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def main() -> None:
    costs: dict[str, list[Cost]] = {}
    with tempfile.TemporaryDirectory() as folder:
        first, second = Path(folder, "first.json"), Path(folder, "second.jsonl.gz")
        for count in (_FEW, _MANY):
            write_first_version(first, count)
            with bench() as running:
                player = running.player().visit()
                costs.setdefault("Importing version 1", []).append(_import(player, first, count))
                costs.setdefault("Saving", []).append(_export(player.reload(), second))
            with bench() as running:
                player = running.player().visit()
                costs.setdefault("Importing", []).append(_import(player, second, count))
            sizes = (f"{file.stat().st_size / 1e6:,.0f} MB" for file in (second, first))
            print(f"A backup of {count:,} Expert games: {', and in version 1 '.join(sizes)}")
    for work, (few, many) in costs.items():
        name = f"{work} {_MANY:,} games, against {_FEW:,}"
        report(name, many.seconds, few.seconds, "s")
        report(name, many.megabytes, few.megabytes, "MB of heap at most")


def _import(player: Player, file: Path, count: int) -> Cost:
    picker = player.menu("Settings", "Backup").locator("[type=file]")
    return _measure(player, lambda: picker.set_input_files(file), f"New games: {count:,}.")


def _export(player: Player, file: Path) -> Cost:
    player.close_dialogs()
    player.menu("Settings", "Backup")
    with player.page.expect_download(timeout=_PATIENCE_SECONDS * 1000) as download:
        cost = _measure(player, lambda: player.press("Save a backup"), "The backup is ready")
    shutil.copy(download.value.path(), file)
    return cost


def _measure(player: Player, start: Callable[[], object], last_words: str) -> Cost:
    """The WebAssembly heap never shrinks, so it is read once. JavaScript's is sampled."""
    started, script_heap = time.perf_counter(), 0
    start()
    for _ in attempts(last_words, _PATIENCE_SECONDS):
        script_heap = max(script_heap, player.devtools.send("Runtime.getHeapUsage")["usedSize"])
        assert not player.page.inner_text("#data-problem") and not player.problems
        busy = player.dialog.get_attribute("aria-busy")
        if not busy and last_words in player.page.inner_text("#data-status"):
            break
        player.page.wait_for_timeout(500)
    seconds = time.perf_counter() - started
    return Cost(seconds, (script_heap + player.page.evaluate(_WASM_HEAP)) / 1e6)


if __name__ == "__main__":
    main()
