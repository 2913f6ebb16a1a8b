"""Someone at the game in a real browser, who uses only what the page shows."""

from collections.abc import Iterator
from typing import Any, Literal

from playwright.sync_api import Locator, Page, expect

from engine import LEVELS, Board, Game, Move, Spec, generate
from engine.grid import Cell

Point = tuple[float, float]

SEED = bytes(range(32))
DESKTOP: dict[str, Any] = {"viewport": {"width": 1400, "height": 900}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
PATIENCE_MS = 60_000

_STATES = """selector => Object.fromEntries([...document.querySelectorAll(selector)]
    .map(({dataset}) => [`${dataset.x},${dataset.y}`, dataset.state]))"""
_SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def winning_cells(board: Board, first: Cell) -> Iterator[Cell]:
    """The cells to open, one by one, after the first."""
    game = Game(board, [Move(0, "open", *first)])
    for cell in board.grid.cells(board.safe):
        if not game.is_open(*cell):
            game.apply(Move(0, "open", *cell))
            yield cell


def faces(game: Game) -> dict[Cell, str]:
    return {cell: game.face(*cell) for cell in game.grid.cells(game.grid.full)}


class Player:
    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        self.url = url
        self.problems: list[str] = []
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda message: self._note(message.text))
        self._devtools: Any = None

    def _note(self, text: str) -> None:
        if "Traceback" in text or "Content Security Policy" in text:
            self.problems.append(text)

    @property
    def devtools(self) -> Any:
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        return self._devtools

    def visit(self, query: str = "") -> "Player":
        self.page.goto(self.url + query)
        return self.ready()

    def reload(self) -> "Player":
        self.page.reload()
        return self.ready()

    def ready(self) -> "Player":
        self.page.wait_for_selector("html[data-ready], html[data-failed]", timeout=PATIENCE_MS)
        assert self.page.locator("html[data-ready]").count(), self.page.inner_text("#failure")
        return self

    def start_seeded(self, spec: Spec = LEVELS["beginner"], first: Cell = (4, 4)) -> Board:
        """Follow a link to a known board and open its first cell."""
        size = f"width={spec.width}&height={spec.height}&mines={spec.mines}"
        self.visit(f"?{size}&no_guess={int(spec.no_guess)}&seed={SEED.hex()}")
        self.click(first)
        self.expect_status("playing")
        return generate(spec, SEED, *first)

    def wait_until_offline_ready(self) -> None:
        self.wait_until("navigator.serviceWorker.controller")

    def wait_until(self, expression: str) -> None:
        # Playwright's own wait needs eval, which the page's policy forbids.
        for _ in range(PATIENCE_MS // 50):
            if self.page.evaluate(f"async () => Boolean({expression})"):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"never true: {expression}")

    def cell(self, cell: Cell, board: str = "#board") -> Locator:
        return self.page.locator(f'{board} [data-x="{cell[0]}"][data-y="{cell[1]}"]')

    def centre(self, cell: Cell, board: str = "#board") -> Point:
        box = self.cell(cell, board).bounding_box()
        assert box
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def faces(self, board: str = "#board") -> dict[Cell, str]:
        states = self.page.evaluate(_STATES, f"{board} [role=gridcell]")
        return {(int(key.split(",")[0]), int(key.split(",")[1])): states[key] for key in states}

    def expect_status(self, status: str) -> None:
        expect(self.page.locator("#board")).to_have_attribute("data-status", status)

    def expect_face(self, cell: Cell, face: str) -> None:
        expect(self.cell(cell)).to_have_attribute("data-state", face)

    def click(self, cell: Cell, button: Literal["left", "middle", "right"] = "left") -> None:
        self.page.mouse.click(*self.centre(cell), button=button)

    def open(self, cell: Cell) -> None:
        """Open a cell with the mouse, in whichever mode is on."""
        flag_mode = self.page.get_attribute("#flag-mode", "aria-pressed") == "true"
        self.click(cell, "right" if flag_mode else "left")

    def finish(self, board: Board, first: Cell = (4, 4)) -> None:
        for cell in winning_cells(board, first):
            self.open(cell)
        self.expect_status("won")

    def lose(self, board: Board) -> None:
        self.open(board.grid.cells(board.mine_mask)[0])
        self.expect_status("lost")

    def touch(self, phase: str, *points: Point, **more: float) -> None:
        """`phase` is Start, Move, End or Cancel, and `points` are all the fingers that are down."""
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event = {"type": f"touch{phase}", "touchPoints": fingers, **more}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def set_hidden(self, hidden: bool) -> None:
        self.page.evaluate(_SET_HIDDEN, hidden)

    def press(self, name: str) -> None:
        """Click the button of this name, in the topmost dialog if one is open."""
        scope = self.dialog if self.dialog.count() else self.page
        scope.get_by_role("button", name=name, exact=True).first.click()

    def menu(self, name: str) -> Locator:
        self.page.click("#menu")
        self.press(name)
        return self.dialog

    @property
    def dialog(self) -> Locator:
        return self.page.locator("dialog[open]").last

    def close_dialog(self) -> None:
        count = self.page.locator("dialog").count()
        self.page.keyboard.press("Escape")
        expect(self.page.locator("dialog")).to_have_count(count - 1)

    def stored(self, prefix: str = "") -> dict[str, str]:
        """What is in the game's IndexedDB, after every write that has begun."""
        records: dict[str, str] = self.page.evaluate(_ON_STORE, {})
        return {key: value for key, value in records.items() if key.startswith(prefix)}

    def store(self, records: dict[str, str]) -> None:
        self.page.evaluate(_ON_STORE, records)


_ON_STORE = """async put => {
    const done = (request) => new Promise((resolve) => {
        request.onsuccess = () => resolve(request.result);
    });
    const database = await done(indexedDB.open("minesweeper"));
    const table = database.transaction("records", "readwrite").objectStore("records");
    for (const [key, value] of Object.entries(put)) table.put(value, key);
    const [keys, values] = await Promise.all([done(table.getAllKeys()), done(table.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
}"""
