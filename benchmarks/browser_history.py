"""A history of 50,000 games: what opening it costs, and how long the page takes no input.

Name some of the parts in `_PARTS` on the command line to run only those.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

from benchmarks.browser_session import bench
from benchmarks.played_history import as_in_record_version_3, as_the_guest_s, played_history, put_in
from benchmarks.report import report
from benchmarks.stalls import longest_stall, one_cell_move, report_stall
from engine import LEVELS, Board
from tests.e2e.player import Player, attempts, winning_cells
from ui.storage.database import Facts

_MANY = 50_000
_LOADS = 3
_LEVEL = "?level=beginner"
_ROWS, _CHART, _BEST = ".games tbody tr", ".chart", "#result-best:not(:empty)"
_WON = "#result .headline.won"

# From the next event of a type to the frame that has an element.
_TIME_UNTIL = """([type, selector]) => {
    window.took = new Promise((resolve) => addEventListener(type, ({timeStamp}) => {
        new MutationObserver((_, observer) => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        }).observe(document.body, {childList: true, subtree: true});
    }, {capture: true, once: true}));
}"""
_PRESS = """name => [...document.querySelectorAll("dialog button")]
    .find((each) => each.ariaLabel === name || each.textContent.startsWith(name)).click()"""
# Player's own way to look into the store would read all of it.
_LAST_UNDER = """(prefix) => new Promise((resolve) => {
    indexedDB.open("minesweeper").onsuccess = ({target: {result}}) => {
        const range = IDBKeyRange.bound(prefix, prefix + "~");
        const table = result.transaction("records").objectStore("records");
        table.openCursor(range, "prev").onsuccess = ({target: {result: found}}) =>
            resolve(found && [found.key, found.value]);
        result.close();
    };
})"""

# As plainly as it can be done: every record is fetched and parsed, and nothing else.
_READ_ONE_BY_ONE = """async () => (await minesweeperShell.python).runPythonAsync(`
import time
from ui.browser.platform.indexed_db import IndexedDatabase
from ui.storage.store import Store
from ui.records.record import Record

store, started = Store(await IndexedDatabase.open()), time.perf_counter()
records = []
async for page in store.pages("user/guest/game/", 1000):
    records += map(Record.from_json, page.values())
(time.perf_counter() - started) * 1000
`)"""

Stall = Callable[[str, Callable[[], object]], None]


def main() -> None:
    for name in sys.argv[1:] or _PARTS:
        _PARTS[name]()


@contextmanager
def _player_with(facts: Facts) -> Iterator[Player]:
    with bench() as running:
        player = running.player().visit(_LEVEL)
        # The page must not start on the games before they are all there.
        player.page.goto(f"{player.url}api/health")
        put_in(player, facts)
        yield player.visit(_LEVEL)
        assert not player.problems, player.problems


def _opening() -> None:
    for levels in (tuple(LEVELS), ("beginner",)):
        times: dict[str, list[float]] = {}
        with _player_with(as_the_guest_s(played_history(_MANY, levels))) as player:
            _open(player, "Statistics", _CHART, rest=True)
            for _ in range(_LOADS):
                taken = {"one by one": player.visit(_LEVEL).page.evaluate(_READ_ONE_BY_ONE)}
                for screen, awaited in (("Statistics", _CHART), ("History", _ROWS)):
                    player.visit(_LEVEL)
                    taken[f"Opening {screen} after a load"] = _open(player, screen, awaited)
                    player.close_dialog()
                    taken[f"Opening {screen} again"] = _open(player, screen, awaited)
                    player.close_dialog()
                taken["A win's card"] = _nearly_won(player.visit(_LEVEL), _WON)()
                player.page.click("#new-game")
                taken["A win's best time"] = _nearly_won(player.visit(_LEVEL), _BEST)()
                player.page.click("#new-game")
                for work, milliseconds in taken.items():
                    times.setdefault(work, []).append(milliseconds)
        baseline = median(times.pop("one by one"))
        for work, each in times.items():
            name = f"{work}, in {len(levels)} levels, against reading every record one by one"
            report(name, median(each), baseline, "ms")


def _migration() -> None:
    with _player_with(as_in_record_version_3(played_history(_MANY))) as player:
        started = time.perf_counter()
        player.page.set_default_timeout(600_000)
        _open(player, "History", _ROWS)
        print(f"Moving {_MANY:,} games of the last release: {time.perf_counter() - started:.0f} s")


def _statistics_stalls() -> None:
    with _stalls_of_a_long_history(("beginner",)) as (player, stall):
        stall("Statistics with no packs", partial(_open, player, "Statistics", _CHART))
        player.close_dialog()
        player.visit(_LEVEL)
        stall("a win", _nearly_won(player, _BEST))
        player.page.click("#new-game")
        stall("a loss", partial(_lose, player))
        stall("Statistics", partial(_open, player, "Statistics", _CHART))
        player.close_dialog()
        stall("the daily calendar", partial(_open, player, "Daily", ".calendar", rest=True))
        player.close_dialog()
        stall("Train", partial(_open, player, "Train", ".train-columns", rest=True))


def _history_stalls() -> None:
    with _stalls_of_a_long_history() as (player, stall):
        _open(player, "History", _ROWS, rest=True)
        player.visit(_LEVEL)
        stall("opening History", partial(_open, player, "History", _ROWS, rest=True))

        def change(name: str, action: Callable[[], object]) -> None:
            def until_drawn() -> None:
                player.page.evaluate("document.querySelector('table.games').id = 'old'")
                action()
                player.wait_until("!document.querySelector('#old')")

            stall(name, until_drawn)

        change("sorting by 3BV/s", partial(_press, player, "3BV/s"))
        change("sorting by level", partial(_press, player, "Level"))
        change("turning a page", partial(_press, player, "Next page"))
        outcome = player.page.locator("select[aria-label=Result]")
        change("filtering", partial(outcome.select_option, "lost"))
        _press(player, "Delete all these games")
        change("deleting two thirds", player.page.locator("dialog .danger").click)
        change("bringing them back", partial(_press, player, "Undo all"))


def _account_stalls() -> None:
    with _stalls_of_a_long_history() as (player, stall):
        player.menu("Join the leaderboards").get_by_label("Name").fill("ada")

        def join() -> None:
            _press(player, "Join")
            sending = player.dialog.get_by_text("Sending your games")
            sending.wait_for(timeout=600_000)

        stall("joining", join)
        stall("the first sync", partial(player.page.wait_for_timeout, 8000))


def _export_stalls() -> None:
    with _stalls_of_a_long_history() as (player, stall):
        player.menu("Settings", "Backup")

        def export() -> None:
            with player.page.expect_download(timeout=60_000):
                _press(player, "Export as CSV")

        stall("exporting CSV", export)


@contextmanager
def _stalls_of_a_long_history(
    levels: tuple[str, ...] = tuple(LEVELS),
) -> Iterator[tuple[Player, Stall]]:
    move = one_cell_move()
    with _player_with(as_the_guest_s(played_history(_MANY, levels))) as player:

        def stall(name: str, work: Callable[[], object]) -> None:
            started = time.perf_counter()
            longest = longest_stall(player, work)
            report_stall(f"{name} (takes {time.perf_counter() - started:.1f} s)", longest, move)

        yield player, stall


def _press(player: Player, name: str) -> None:
    """A search by role would run in the page, and take long enough to count as a stall."""
    player.page.evaluate(_PRESS, name)


def _timed(player: Player, event: str, awaited: str, action: Callable[[], object]) -> float:
    player.page.evaluate(_TIME_UNTIL, [event, awaited])
    action()
    return float(player.page.evaluate("took"))


def _open(player: Player, screen: str, awaited: str, *, rest: bool = False) -> float:
    player.page.click("#menu")
    if screen == "Statistics":
        _press(player, "Records")
    elif screen == "History":
        screen = "Records"
    taken = _timed(player, "click", awaited, partial(_press, player, screen))
    if rest:
        _wait_for_rest(player)
    return taken


def _begin(player: Player) -> Board:
    player.click((4, 4))
    player.expect_status("playing")
    newest = _wait_for_key(player, "user/guest/save/beginner/")[0].split("/")[4]
    header = _wait_for_key(player, f"user/guest/save/beginner/{newest}/game")[1]
    return Board.from_rows(json.loads(header)["rows"])


def _nearly_won(player: Player, awaited: str) -> Callable[[], float]:
    """Gives the last click, timed until the page has an element."""
    cells = [*winning_cells(_begin(player), (4, 4))]
    player.open(*cells[:-1])
    # No player wins as quickly as this one.
    player.page.wait_for_timeout(500)
    return partial(_timed, player, "mouseup", awaited, partial(player.open, cells[-1]))


def _lose(player: Player) -> float:
    board = _begin(player)
    return _timed(player, "mouseup", "#result .headline.lost", partial(player.lose, board))


def _wait_for_key(player: Player, prefix: str) -> tuple[str, str]:
    """The last key under a prefix, and its value, once there is one."""
    for _ in attempts(f"a key under {prefix}"):
        if found := player.page.evaluate(_LAST_UNDER, prefix):
            return found[0], found[1]
        player.page.wait_for_timeout(50)
    raise AssertionError("attempts ends only by raising")


def _wait_for_rest(player: Player) -> None:
    """Until a second passes in which the page does next to nothing."""
    player.devtools.send("Performance.enable")
    before, worked = -1.0, 0.0
    while worked - before > 0.15:
        player.page.wait_for_timeout(1000)
        metrics = player.devtools.send("Performance.getMetrics")["metrics"]
        before, worked = worked, next(m["value"] for m in metrics if m["name"] == "TaskDuration")


_PARTS = {
    "opening": _opening,
    "migration": _migration,
    "statistics": _statistics_stalls,
    "history": _history_stalls,
    "account": _account_stalls,
    "export": _export_stalls,
}

if __name__ == "__main__":
    main()
