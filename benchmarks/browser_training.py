"""How long a learner waits: for the first exercise, and for each next one."""

from statistics import median

from playwright.sync_api import expect

from benchmarks.browser_session import bench
from benchmarks.report import report
from engine.training.topics import TOPICS
from tests.e2e.learner import Learner
from tests.e2e.player import Player

# As quick as a practised player, which leaves the least time to make the next exercise.
_THINKING_MS = 1500
_UNTIL_DRAWN = """async ([pressed, awaited]) => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    await frame();
    const start = performance.now();
    document.querySelector(pressed).click();
    do await frame(); while (!document.querySelector(awaited));
    return performance.now() - start;
}"""


def main() -> None:
    with bench() as running:
        player = running.player().visit()
        player.page.click("#menu")
        first = _wait(player, ".menu button:nth-child(2)", "#drill-on:disabled")
        player.close_dialog()
        menu = median(_opening_the_menu(player) for _ in range(5))
        report(
            "The first exercise, its code's loading included, against the menu", first, menu, "ms"
        )

        player.page.click("#flag-mode")
        player.menu("Train")
        waits = sorted(wait for number in range(len(TOPICS)) for wait in _lesson(player, number))
        for name, wait in (("median", median(waits)), ("longest", waits[-1])):
            report(f"The next exercise in the course, {name}, against the menu", wait, menu, "ms")


def _wait(player: Player, pressed: str, awaited: str) -> float:
    return float(player.page.evaluate(_UNTIL_DRAWN, [pressed, awaited]))


def _opening_the_menu(player: Player) -> float:
    wait = _wait(player, "#menu", "dialog")
    player.close_dialog()
    return wait


def _lesson(player: Player, number: int) -> list[float]:
    player.page.locator(".course button").nth(number).click()
    learner, waits = Learner(player, "lesson"), []
    expect(learner.part("on")).to_be_enabled()
    for _ in range(6):
        player.page.wait_for_timeout(_THINKING_MS)
        waits.append(_wait(player, "#lesson-on", "#lesson-on:disabled"))
        learner.answer()
    player.close_dialog()
    return waits


if __name__ == "__main__":
    main()
