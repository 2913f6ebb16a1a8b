"""The largest board, a long history, and a thousand games in one tab."""

import time
from statistics import median

from playwright.sync_api import expect

from benchmarks.browser_input import TIME_TO_FRAME
from benchmarks.browser_session import Bench, bench
from benchmarks.report import report
from engine import LEVELS, Move, Spec, generate
from tests.e2e.player import SEED, Player
from ui.game.log import Log
from ui.records.record import record_of

_LARGEST = Spec(100, 100, 2000)
_LONG_LOG = 5000
_MOVES = 60

_CLICK = """window.press = (cell, button) => {
    const {x, y, width} = cell.getBoundingClientRect();
    const event = {button, bubbles: true, clientX: x + width / 2, clientY: y + width / 2};
    for (const type of ["mousedown", "mouseup"]) cell.dispatchEvent(new MouseEvent(type, event));
}; 0"""
_FLAG_MANY = """async count => {
    const covered = document.querySelectorAll("[data-state=covered]");
    for (let move = 0; move < count; move++) {
        press(covered[(move >> 1) % 50], 2);
        if (move % 100 === 0) await new Promise(requestAnimationFrame);
    }
}"""
_PLAY_GAMES = """async count => {
    const board = document.querySelector("#board");
    for (let game = 0; game < count; game++) {
        document.querySelector("#new-game").click();
        // The board takes no input while it moves, as it may when the result card goes.
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        for (let presses = 0; !["won", "lost"].includes(board.dataset.status); presses++) {
            if (presses > 81) throw new Error(`game ${game} takes no input`);
            const covered = board.querySelectorAll("[data-state=covered]");
            press(covered[Math.floor(Math.random() * covered.length)], 0);
        }
        await new Promise((resolve) => setTimeout(resolve, 30));
    }
}"""
_FRAME_GAPS = """() => {
    window.gaps = [];
    let last;
    const frame = (now) => {
        if (last) gaps.push(now - last);
        last = now;
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
}"""
_PYTHON_HEAP = """async () => (await minesweeperShell.python)
    .runPython("import gc; gc.collect(); len(gc.get_objects()) + gc.get_freeze_count()")"""
_WASM_HEAP = "async () => (await minesweeperShell.python)._module.HEAPU8.length"


def main() -> None:
    # Each has its own profile, since a zoom carries over and could put a cell out of view.
    for measure in (_one_cell_moves, _floods, _statistics, _many_games):
        with bench() as running:
            measure(running)


def _metrics(player: Player) -> dict[str, float]:
    player.devtools.send("Performance.enable")
    metrics = player.devtools.send("Performance.getMetrics")["metrics"]
    return {metric["name"]: metric["value"] for metric in metrics}


def _one_cell_moves(running: Bench) -> None:
    delays, work, frames = [], [], []
    for spec, earlier_moves in ((_LARGEST, _LONG_LOG), (LEVELS["expert"], 0)):
        player = running.player()
        board = player.start_seeded(spec)
        player.page.evaluate(_CLICK)
        player.page.evaluate(_FLAG_MANY, earlier_moves)
        points = [player.centre(cell) for cell in board.grid.cells(board.mine_mask)[-_MOVES:]]
        player.stored()
        player.page.wait_for_timeout(2000)
        player.page.evaluate(TIME_TO_FRAME)
        before = _metrics(player)["TaskDuration"]
        for point in points:
            player.page.mouse.click(*point, button="right")
            player.page.wait_for_timeout(60)
        work.append((_metrics(player)["TaskDuration"] - before) * 1000 / _MOVES)
        delays.append(median(player.page.evaluate("delays")))
        expect(player.page.locator("[data-state=flag]")).to_have_count(_MOVES)
        frames.append(_pinch(player))
        player.page.close()
    name = f"One-cell move on 100x100 after {_LONG_LOG:,} moves, against Expert"
    report(f"{name}: input to frame", delays[0], delays[1], "ms", at_most=2)
    report(f"{name}: main-thread work", work[0], work[1], "ms", at_most=2)
    report("Mean frame in a pinch on 100x100, against Expert", frames[0], frames[1], "ms")


def _pinch(player: Player) -> float:
    player.devtools.send(
        "Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2}
    )
    player.touch("Start", (660, 450), (740, 450))
    player.page.evaluate(_FRAME_GAPS)
    for step in range(60):
        player.touch("Move", (660 - 2 * step, 450), (740 + 2 * step, 450))
    gaps: list[float] = player.page.evaluate("gaps")
    player.touch("End")
    return sum(gaps) / len(gaps)


def _floods(running: Bench) -> None:
    delays = []
    for width, height in ((100, 100), (30, 16)):
        player = running.player().visit(f"?width={width}&height={height}&mines=1&seed={SEED.hex()}")
        player.page.wait_for_timeout(1000)
        player.page.evaluate(TIME_TO_FRAME)
        player.click((4, 4))
        player.wait_until("delays.length")
        assert player.page.locator("[data-state=covered]").count() < 10
        delays.append(player.page.evaluate("delays[0]"))
        player.page.close()
    report("Flooding all of 100x100, against 30x16", delays[0], delays[1], "ms")


def _statistics(running: Bench) -> None:
    board = generate(LEVELS["expert"], SEED, 4, 4)
    log = Log(board, [Move(0, "open", 4, 4)])
    model = record_of("", log, mode="expert", source="random", player="", ended=0)
    player, times = running.player().visit("?level=expert"), []
    for count in (1000, 10_000):
        records = (
            model._replace(
                id=f"{index:019}",
                ended=1_700_000_000_000 + index * 600_000,
                outcome="lost" if index % 3 else "won",
                time_ms=200_000 - index * 10 + index * 7919 % 30_000,
            )
            for index in range(count)
        )
        player.store({record.key: record.to_json() for record in records})
        player.visit("?level=expert").page.click("#menu")
        started = time.perf_counter()
        player.page.get_by_role("button", name="Statistics").dispatch_event("click")
        player.wait_until("document.querySelector('.chart')")
        times.append((time.perf_counter() - started) * 1000)
        expect(player.dialog.locator(".figures dd").first).to_have_text(f"{count:,}")
    report("Statistics of 10,000 games, against 1,000", times[1], times[0], "ms")


def _many_games(running: Bench) -> None:
    player = running.player().visit("?level=beginner")
    player.page.evaluate(_CLICK)
    readings = []
    for count in (200, 800):
        player.page.evaluate(_PLAY_GAMES, count)
        player.page.click("#new-game")
        player.page.wait_for_timeout(3000)
        python_objects = player.page.evaluate(_PYTHON_HEAP)
        for _ in range(3):
            player.devtools.send("HeapProfiler.collectGarbage")
        metrics = _metrics(player)
        readings.append(
            {
                "DOM nodes": metrics["Nodes"],
                "listeners": metrics["JSEventListeners"],
                "KB of JavaScript heap": metrics["JSHeapUsedSize"] / 1000,
                "KB of WebAssembly heap": player.page.evaluate(_WASM_HEAP) / 1000,
                "Python objects": python_objects,
            }
        )
    assert len(player.stored("game/")) == 1000
    for unit, early in readings[0].items():
        report("After 1,000 games, against 200", readings[1][unit], early, unit, at_most=1.1)


if __name__ == "__main__":
    main()
