"""Saving and importing backups of long histories, and the memory that it takes."""

import json
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.browser_session import bench
from benchmarks.report import report
from engine import LEVELS, Move, generate
from tests.e2e.player import SEED, Player, attempts
from ui.game.log import Log
from ui.records.record import record_of

_FEW, _MANY = 10_000, 100_000
_MOVES_IN_A_GAME = 280
# Far more than gzip's window holds, so the file compresses as a real history does.
_DIFFERENT_LOGS = 100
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
            _write_first_version(first, count)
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


def _first_version_facts(count: int) -> Iterator[tuple[str, str]]:
    chance, logs = Random(1), []
    for _ in range(_DIFFERENT_LOGS):
        board = generate(LEVELS["expert"], chance.randbytes(32), 4, 4)
        cells = chance.sample(board.grid.cells(board.safe), _MOVES_IN_A_GAME)
        times = sorted(chance.randrange(200_000) for _ in cells)
        logs.append(Log(board, [Move(t, "open", *c) for t, c in zip(times, cells, strict=True)]))
    facts = {"mode": "expert", "source": "random", "player": "", "seed": SEED.hex(), "version": 1}
    model, texts = record_of("", logs[0], ended=0, **facts), [log.to_json() for log in logs]
    for index in range(count):
        record = model._replace(id=f"{index:019}", ended=1_700_000_000_000 + index * 600_000)
        yield record.key, record.to_json()
    for index in range(count):
        yield f"log/{index:019}", texts[index % _DIFFERENT_LOGS]


def _write_first_version(path: Path, count: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write('{"format":"minesweeper-backup","version":1,"settings":{},"results":[]')
        before = ',"records":{'
        for key, value in _first_version_facts(count):
            file.write(f"{before}{json.dumps(key)}:{json.dumps(value)}")
            before = ","
        file.write("}}")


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
