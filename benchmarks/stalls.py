"""The longest stretch in which a page takes no input, and the move that it is compared with."""

from collections.abc import Callable
from statistics import median

from benchmarks.browser_input import TIME_TO_FRAME
from benchmarks.browser_session import bench
from benchmarks.report import report
from engine import LEVELS
from tests.e2e.player import Player

_MOVES = 40

# A timer is the last thing that a busy page serves, so input never waits longer than it does.
_WATCH = """() => {
    clearInterval(window.heartbeat);
    let last = performance.now();
    window.longestGap = 0;
    window.heartbeat = setInterval(() => {
        const now = performance.now();
        longestGap = Math.max(longestGap, now - last);
        last = now;
    }, 4);
}"""
_READ_AFTER_A_FRAME = """async () => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
    clearInterval(heartbeat);
    return longestGap;
}"""


def one_cell_move() -> float:
    """The median time from a flag on Expert to its frame, in milliseconds."""
    with bench() as running:
        player = running.player()
        board = player.start_seeded(LEVELS["expert"])
        points = player.centres(*board.grid.cells(board.mine_mask)[-_MOVES:])
        player.page.wait_for_timeout(2000)
        player.page.evaluate(TIME_TO_FRAME)
        for point in points:
            player.page.mouse.click(*point, button="right")
            player.page.wait_for_timeout(60)
        return float(median(player.page.evaluate("delays")))


def longest_stall(player: Player, work: Callable[[], object]) -> float:
    """In milliseconds. `work` must not return until the page has finished it."""
    player.page.evaluate(_WATCH)
    work()
    return float(player.page.evaluate(_READ_AFTER_A_FRAME))


def report_stall(name: str, stall: float, move: float) -> None:
    title = f"Longest stretch with no input, {name}, against a one-cell move"
    report(title, stall, move, "ms")
