"""The longest stretch with no input taken, on the largest board and with the longest logs.

Files are read, measured and written in one pause, under a progress bar.

Name some of the parts in `_PARTS` as arguments to run only those.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.browser_session import bench
from benchmarks.long_games import FIRST, LARGEST, long_files, scattered_game
from benchmarks.stalls import longest_stall, one_cell_move, report_stall
from engine import Game, Move, Spec, generate
from engine.formats import write_evf
from engine.grid import Cell
from tests.e2e.player import SEED, Player

Work = Callable[[], object]
# Each piece of work is measured before the next is asked for.
Jobs = Iterator[tuple[str, Work]]

_FLOODING = Spec(100, 100, 1)
# A first click opens most of this board, and leaves numbers all over it.
_SPARSE = Spec(100, 100, 700)
_SCATTERED_CLICKS = 1200
_LONG_LOG = 5000

# Playwright's own locators search the whole page, which would itself be a stall.
_PRESS = """name => [...document.querySelectorAll("button")]
    .findLast((button) => name === (button.ariaLabel ?? button.textContent)).click()"""
_CLICK_MANY = """async ([button, cells]) => {
    for (const [number, [x, y]] of cells.entries()) {
        const cell = document.querySelector("#board").children[y].children[x];
        const {left, top, width} = cell.getBoundingClientRect();
        const event = {button, bubbles: true, clientX: left + width / 2, clientY: top + width / 2};
        for (const type of ["mousedown", "mouseup"]) {
            cell.dispatchEvent(new MouseEvent(type, event));
        }
        if (number % 100 === 0) await new Promise(requestAnimationFrame);
    }
}"""
_SEEK = """share => {
    const slider = document.querySelector("#replay-time");
    slider.value = slider.max * share;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
}"""
# The file is put together first, as handing it to the page takes long.
_HOLD_FILE = """([name, text]) => {
    window.held = new DataTransfer();
    held.items.add(new File([Uint8Array.fromHex(text)], name));
}"""
_DROP_FILE = """() => {
    const entry = {kind: "file", webkitGetAsEntry: () => null, getAsFile: () => held.files[0]};
    const drop = Object.assign(new Event("drop"), {dataTransfer: {items: [entry]}});
    document.dispatchEvent(drop);
}"""
_BUSY = "[aria-busy=true], .working"


def main() -> None:
    move = one_cell_move()
    for name in sys.argv[1:] or _PARTS:
        with bench() as running:
            player = running.player()
            for title, work in _PARTS[name](player):
                stall = longest_stall(player, partial(_to_its_end, player, work))
                report_stall(title, stall, move)
            assert not player.problems, player.problems


def _to_its_end(player: Player, work: Work) -> None:
    work()
    for _ in range(2):
        player.page.wait_for_timeout(300)
        player.wait_until(f"!document.querySelector('{_BUSY}')")


def _visit(player: Player, spec: Spec) -> None:
    player.visit(f"?width={spec.width}&height={spec.height}&mines={spec.mines}&seed={SEED.hex()}")
    player.page.wait_for_timeout(1000)


def _click(player: Player, cell: Cell, *, right: bool = False) -> Work:
    x, y = player.centre(cell)
    return partial(player.page.mouse.click, x, y, button="right" if right else "left")


def _click_many(player: Player, cells: list[Cell], *, right: bool = False) -> None:
    _to_its_end(player, partial(player.page.evaluate, _CLICK_MANY, [2 if right else 0, cells]))
    # A player spreads these moves over an hour, and the browser collects their garbage meanwhile.
    player.devtools.send("HeapProfiler.collectGarbage")


def _key(player: Player, key: str) -> Work:
    return partial(player.page.keyboard.press, key)


def _press(player: Player, name: str) -> Work:
    return partial(player.page.evaluate, _PRESS, name)


def _until(player: Player, work: Work, selector: str) -> Work:
    def work_and_wait() -> None:
        work()
        player.wait_until(f"document.querySelector('{selector}')")

    return work_and_wait


def _flood(player: Player) -> Jobs:
    _visit(player, _FLOODING)
    yield "flooding and winning 100x100", _click(player, FIRST)
    yield "a new game after it", _press(player, "New game")


def _open_board(player: Player) -> Jobs:
    _visit(player, _SPARSE)
    board = generate(_SPARSE, SEED, *FIRST)
    game = Game(board, [Move(0, "open", *FIRST)])
    mines = board.grid.cells(board.mine_mask)
    yield "a flood with numbers", _click(player, FIRST)
    yield "pausing", _key(player, "p")
    yield "resuming", _key(player, "p")
    yield "the first hint", _until(player, _key(player, "h"), "#coach:not([hidden])")
    yield "the odds of an open board", _until(player, _press(player, "Show odds"), "[data-odds]")
    _to_its_end(player, _press(player, "Close"))
    _click_many(player, mines[1:], right=True)
    yield "dimming finished numbers", partial(_set, player, "dim_finished", "true")
    yield "opening the menu over it", _press(player, "Menu")
    yield "closing the menu", _key(player, "Escape")
    yield "switching to flag mode", partial(_set, player, "flag_mode", "true")
    yield "switching back", partial(_set, player, "flag_mode", "false")
    assert not game.is_open(*mines[0])
    yield "a loss on it", _until(player, _click(player, mines[0]), "#result-fault:not(:empty)")


def _set(player: Player, name: str, value: str) -> None:
    """Change a setting as another tab does."""
    player.page.evaluate(
        """([key, value]) => {
            localStorage[key] = value;
            dispatchEvent(new StorageEvent("storage", {key}));
        }""",
        [f"minesweeper.setting.{name}", value],
    )


def _tangled_board(player: Player) -> Jobs:
    board, moves = scattered_game(_SCATTERED_CLICKS)
    *earlier, last = [(move.x, move.y) for move in moves]
    mines = board.grid.cells(board.mine_mask)
    _visit(player, LARGEST)
    _to_its_end(player, _click(player, FIRST))
    yield "the first odds, of 10,000 cells", _until(player, _key(player, "o"), "[data-odds]")
    yield "their update after a move", _click(player, earlier[1])
    _to_its_end(player, _press(player, "Close"))
    _click_many(player, [*earlier[2:], last])
    _click_many(player, mines[:1] * _LONG_LOG, right=True)
    yield "a hint among 1,200 scattered clicks", _key(player, "h")
    yield "the odds there", _press(player, "Show odds")
    _to_its_end(player, _press(player, "Close"))
    yield "replacing a game of 6,200 moves", _press(player, "New game")
    yield "restoring its save", _press(player, "Undo")
    judged = _until(player, _click(player, mines[1]), "#result-fault:not(:empty)")
    yield "losing it, with 2,000 mines", judged
    yield "explaining the loss", _press(player, "Show me")


def _review(player: Player) -> Jobs:
    player.visit("?level=beginner")
    _hold(player, "scattered.evf", write_evf(*scattered_game(_SCATTERED_CLICKS)))
    yield "opening a 100x100 replay", _until(player, _drop(player), "#replay-time")
    yield "20 s of its costly review", partial(player.page.wait_for_timeout, 20_000)
    yield "seeking to its end", partial(player.page.evaluate, _SEEK, 1)
    yield "seeking to its start", partial(player.page.evaluate, _SEEK, 0)
    yield "its Numbers", _until(player, _press(player, "Numbers"), ".figures")


def _long_log(player: Player) -> Jobs:
    player.visit("?level=beginner")
    _hold(player, "long.evf", long_files()["evf"])
    yield "importing 100,000 clicks, EVF", _until(player, _drop(player), "#replay-time")
    yield "seeking in them", partial(player.page.evaluate, _SEEK, 0.9)
    yield "reviewing them", partial(player.wait_until, "document.querySelector('.review-line')")
    yield "their Numbers", _until(player, _press(player, "Numbers"), ".figures")
    player.page.keyboard.press("Escape")
    _to_its_end(player, _press(player, "Export"))
    yield "exporting them", partial(_download, player)
    player.visit("?screen=history")
    player.wait_until("document.querySelector('.games tbody button')")
    watch = partial(player.page.evaluate, "document.querySelector('.games tbody button').click()")
    yield "opening them from History", _until(player, watch, "#replay-time")


def _other_formats(player: Player) -> Jobs:
    for extension, data in long_files().items():
        if extension != "evf":
            player.visit("?level=beginner")
            _hold(player, f"long.{extension}", data)
            title = f"importing 100,000 clicks, {extension.upper()}"
            yield title, _until(player, _drop(player), "#replay-time")


def _hold(player: Player, name: str, data: bytes) -> None:
    player.page.evaluate(_HOLD_FILE, [name, data.hex()])


def _drop(player: Player) -> Work:
    return partial(player.page.evaluate, _DROP_FILE)


def _download(player: Player) -> None:
    with player.page.expect_download(timeout=60_000):
        _press(player, "Save")()


_PARTS: dict[str, Callable[[Player], Jobs]] = {
    "flood": _flood,
    "open_board": _open_board,
    "tangled_board": _tangled_board,
    "review": _review,
    "long_log": _long_log,
    "other_formats": _other_formats,
}

if __name__ == "__main__":
    main()
