"""Moves on the largest board, and a thousand games in one tab."""

from statistics import median

from playwright.sync_api import expect

from benchmarks.browser_input import TIME_TO_FRAME
from benchmarks.browser_session import Bench, bench
from benchmarks.report import report
from engine import LEVELS, Spec
from tests.e2e.player import Player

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
    for measure in (_one_cell_moves, _many_games):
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
    report(f"{name}: input to frame", delays[0], delays[1], "ms")
    report(f"{name}: main-thread work", work[0], work[1], "ms")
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
        report("After 1,000 games, against 200", readings[1][unit], early, unit)


if __name__ == "__main__":
    main()
