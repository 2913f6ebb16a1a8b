"""Someone at the game in a real browser, who uses only what the page shows."""

import json
import re
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from playwright.sync_api import Locator, Page, expect

from engine import LEVELS, Board, Game, Move, Spec, generate, measure
from engine.grid import Cell
from tests.e2e.crashes import watch_for_crash

Point = tuple[float, float]

SEED = bytes(range(32))
DESKTOP: dict[str, Any] = {"viewport": {"width": 1400, "height": 900}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 667, "height": 375}}
KNOWS_THE_GAME = {"welcomed": True, "knows_opening": True}
PATIENCE_MS = 60_000
# A script that puts the page's date `window.shift` milliseconds ahead.
SHIFTED_CLOCK = "{ const now = Date.now; Date.now = () => now() + (window.shift ?? 0) }"

_STATES = """selector => Object.fromEntries([...document.querySelectorAll(selector)]
    .map(({dataset}) => [`${dataset.x},${dataset.y}`, dataset.state]))"""
# After a frame, by which time the board has made room for any card that has just appeared.
_CENTRES = """async ([board, cells]) => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return cells.map(([x, y]) => {
        const cell = document.querySelector(`${board} [data-x="${x}"][data-y="${y}"]`);
        const {left, top, width, height} = cell.getBoundingClientRect();
        return [left + width / 2, top + height / 2];
    });
}"""
_EDGES = """async selector => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const {left, top, right, bottom} = document.querySelector(selector).getBoundingClientRect();
    return [left, top, right, bottom];
}"""
# Closing a screen goes back in the tab's history, which would call off a load begun meanwhile.
_HISTORY_AT_REST = """!document.querySelector("html[data-ready]")
    || Number(history.state?.split(" ")[1] ?? 0) <= document.querySelectorAll("dialog").length"""
_SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def attempts(awaited: str, seconds: float = PATIENCE_MS / 1000) -> Iterator[None]:
    """For a loop that polls: it fails once the time is up, unless the loop was left."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        yield
    raise AssertionError(f"never true: {awaited}")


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
        watch_for_crash(page)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", lambda message: self._note(message.text))
        self._devtools: Any = None

    def _note(self, text: str) -> None:
        # A traceback comes a line at a time, so all that follows a problem is kept with it.
        if self.problems or "Traceback" in text or "Content Security Policy" in text:
            self.problems.append(text)

    @property
    def devtools(self) -> Any:
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        return self._devtools

    def visit(self, query: str = "") -> "Player":
        self.wait_until(_HISTORY_AT_REST)
        self.page.goto(self.url + query)
        return self.ready()

    def reload(self) -> "Player":
        self.wait_until(_HISTORY_AT_REST)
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

    def start_random(self) -> Board:
        """Open a game of the level on show, and give its board as the save has it."""
        self.click((4, 4))
        self.expect_status("playing")
        saves = self.stored("save/")
        newest = max((k for k in saves if k.endswith("/game")), key=lambda key: key.split("/")[2])
        return Board.from_rows(json.loads(saves[newest])["rows"])

    def get_under_way(self) -> Board:
        """Start a random game, and flag enough mines in flag mode for it to matter."""
        board = self.start_random()
        for x, y in self.centres(*board.grid.cells(board.mine_mask)[:4]):
            self.page.mouse.click(x, y)
        return board

    def saved_by(self, button: str) -> bytes:
        with self.page.expect_download() as download:
            self.press(button)
        return Path(download.value.path()).read_bytes()

    def pick(self, *files: tuple[str, bytes]) -> None:
        """Choose files, each a name and its content, in the topmost dialog."""
        payloads: Any = [{"name": name, "mimeType": "", "buffer": data} for name, data in files]
        self.dialog.locator("[type=file]").first.set_input_files(payloads)

    def join(self, name: str) -> None:
        self.menu("Join the leaderboards").get_by_label("Name").fill(name)
        self.press("Join")
        expect(self.dialog).to_have_attribute("aria-label", "Account")
        self.close_dialog()

    @property
    def key(self) -> str | None:
        key: str | None = self.page.evaluate("localStorage['minesweeper.key']")
        return key

    def start_ranked(self, spec: Spec = LEVELS["beginner"]) -> Board:
        """Open a ranked game that is worth a time and that is not won by its first move."""
        for _ in range(20):
            with self.page.expect_response("**/open") as opened:
                self.click((4, 4))
            spec = replace(spec, no_guess="No guessing" in self.page.inner_text("#level-note"))
            board = generate(spec, bytes.fromhex(opened.value.json()["seed"]), 4, 4)
            expect(self.page.locator("#board")).not_to_have_attribute("data-status", "ready")
            # A loaded machine can miss the second and a half that the page allows the server.
            if measure(board).bbbv >= 8 and self.page.inner_text("#level-note").startswith(
                "Ranked"
            ):
                return board
            self.page.click("#new-game")
        raise AssertionError("no ranked game could be started")

    def expect_verdict(self, verdict: str) -> None:
        expect(self.page.locator("#result")).to_have_attribute("data-verdict", verdict)

    def expect_notice(self, text: str) -> None:
        expect(self.page.locator("#notice")).to_contain_text(text)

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
        return self.centres(cell, board=board)[0]

    def centres(self, *cells: Cell, board: str = "#board") -> list[Point]:
        return [(x, y) for x, y in self.page.evaluate(_CENTRES, [board, cells])]

    def faces(self, board: str = "#board") -> dict[Cell, str]:
        states = self.page.evaluate(_STATES, f"{board} [role=gridcell]")
        return {(int(key.split(",")[0]), int(key.split(",")[1])): states[key] for key in states}

    def expect_status(self, status: str) -> None:
        expect(self.page.locator("#board")).to_have_attribute("data-status", status)

    def expect_face(self, cell: Cell, face: str) -> None:
        expect(self.cell(cell)).to_have_attribute("data-state", face)

    def click(self, cell: Cell, button: Literal["left", "middle", "right"] = "left") -> None:
        self.page.mouse.click(*self.centre(cell), button=button)

    def open(self, *cells: Cell) -> None:
        """Open cells with the mouse, in whichever mode is on."""
        flag_mode = self.page.get_attribute("#flag-mode", "aria-pressed") == "true"
        for x, y in self.centres(*cells):
            self.page.mouse.click(x, y, button="right" if flag_mode else "left")

    def finish(self, board: Board, first: Cell = (4, 4)) -> None:
        self.open(*winning_cells(board, first))
        self.expect_status("won")

    def lose(self, board: Board) -> None:
        faces = self.faces()
        self.open(next(cell for cell in board.grid.cells(board.mine_mask) if faces[cell] != "flag"))
        self.expect_status("lost")

    def touch(self, phase: str, *points: Point, **more: float) -> None:
        """`phase` is Start, Move, End or Cancel, and `points` are all the fingers that are down."""
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event = {"type": f"touch{phase}", "touchPoints": fingers, **more}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def tap(self, point: Point, held: float = 0.05, at: float | None = None) -> None:
        """The events carry their own times, so a slow machine cannot turn a tap into a hold."""
        now = at or time.time()
        self.touch("Start", point, timestamp=now)
        self.touch("End", timestamp=now + held)

    def box(self, selector: str) -> Box:
        """Where an element is after the next frame."""
        return Box(*self.page.evaluate(_EDGES, selector))

    def set_hidden(self, hidden: bool) -> None:
        self.page.evaluate(_SET_HIDDEN, hidden)

    def press(self, name: str) -> None:
        """Click the button of this name, in the topmost dialog if one is open."""
        scope = self.dialog if self.dialog.count() else self.page
        scope.get_by_role("button", name=name, exact=True).first.click()

    def menu(self, *names: str) -> Locator:
        """Open the menu, and press these buttons in turn."""
        self.page.click("#menu")
        for name in names:
            self.press(name)
        return self.dialog

    def statistics(self) -> Locator:
        """Open Records at its second tab."""
        self.menu("Records").get_by_role("tab", name="Statistics").click()
        return self.dialog

    def more(self, name: str) -> None:
        """Choose something that the result card keeps behind More."""
        self.press("More")
        self.press(name)

    @property
    def dialog(self) -> Locator:
        return self.page.locator("dialog[open]").last

    @property
    def games_listed(self) -> Locator:
        """The rows of History, be it a table or a list."""
        return self.dialog.locator(".games tbody tr, li.game")

    def close_dialog(self) -> None:
        count = self.page.locator("dialog").count()
        self.page.keyboard.press("Escape")
        expect(self.page.locator("dialog")).to_have_count(count - 1)

    def close_dialogs(self) -> None:
        while self.page.locator("dialog").count():
            self.close_dialog()

    def stored(self, prefix: str = "") -> dict[str, str]:
        """What is in the stores of the game's players, after every write that has begun."""
        values: dict[str, str] = self.page.evaluate(ON_STORE, {})
        facts = {re.sub(r"^user/\w+/", "", key): value for key, value in values.items()}
        return {key: value for key, value in facts.items() if key.startswith(prefix)}

    def stored_when_put_away(self, prefix: str) -> dict[str, str]:
        """As `stored`, once no save is left."""
        for _ in attempts("every save is dropped"):
            if not self.stored("save/"):
                break
        return self.stored(prefix)

    def store(self, facts: dict[str, str], folder: str = "user/guest/") -> None:
        """Earlier releases had no folder."""
        self.page.evaluate(ON_STORE, {folder + key: value for key, value in facts.items()})


ON_STORE = """async put => {
    const done = (request) => new Promise((resolve) => {
        request.onsuccess = () => resolve(request.result);
    });
    const opening = indexedDB.open("minesweeper");
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    const database = await done(opening);
    const table = database.transaction("records", "readwrite").objectStore("records");
    for (const [key, value] of Object.entries(put)) table.put(value, key);
    const [keys, values] = await Promise.all([done(table.getAllKeys()), done(table.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
}"""
