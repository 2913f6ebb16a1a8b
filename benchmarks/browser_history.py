"""History with 50,000 games: opening it, sorting it and filtering it."""

import time
from collections.abc import Callable
from random import Random

from benchmarks.browser_session import bench
from benchmarks.report import report
from engine import LEVELS, Move, generate
from tests.e2e.player import SEED, Player
from ui.game.log import Log
from ui.records.record import record_of

_FEW, _MANY = 500, 50_000
_SHOWN = "document.querySelector('.games tbody tr')"


def main() -> None:
    few, many = _times_with(_FEW), _times_with(_MANY)
    for work in many:
        report(f"{work}, {_MANY:,} games against {_FEW}", many[work], few[work], "ms")


def _games(count: int) -> dict[str, str]:
    chance, log = Random(1), Log(generate(LEVELS["expert"], SEED, 4, 4), [Move(0, "open", 4, 4)])
    model = record_of("", log, mode="expert", source="random", player="", ended=0)
    records = (
        model._replace(
            id=f"{index:019}",
            mode=chance.choice(list(LEVELS)),
            ended=1_600_000_000_000 + index * 150_000_000_000 // count,
            outcome="lost" if index % 3 else "won",
            time_ms=chance.randrange(40_000, 300_000),
        ).named_by_content()
        for index in range(count)
    )
    return {record.key: record.to_json() for record in records}


def _times_with(count: int) -> dict[str, float]:
    with bench() as running:
        player = running.player().visit()
        player.store(_games(count))
        player.visit()
        times = {"Opening History": _opening(player)}
        player.close_dialog()
        times["Opening it again"] = _opening(player)
        by_speed = player.dialog.get_by_role("button", name="3BV/s")
        times["Sorting by 3BV/s"] = _timed(player, lambda: by_speed.dispatch_event("click"))
        year = player.dialog.get_by_label("Year")
        times["Filtering by year"] = _timed(player, lambda: year.select_option("2021"))
        onward = player.dialog.get_by_label("Next page")
        times["Turning a page"] = _timed(player, lambda: onward.dispatch_event("click"))
        assert not player.problems
        return times


def _opening(player: Player) -> float:
    player.page.click("#menu")
    history = player.page.get_by_role("button", name="History")
    return _timed(player, lambda: history.dispatch_event("click"))


def _timed(player: Player, action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    player.wait_until(_SHOWN)
    return (time.perf_counter() - started) * 1000


if __name__ == "__main__":
    main()
