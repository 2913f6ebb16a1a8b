"""Someone at the game with a mouse and a keyboard, through WebDriver."""

import time
from collections.abc import Callable
from pathlib import Path

from selenium.webdriver import ActionChains, Keys, WebKitGTK
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from engine import LEVELS, Board, generate
from engine.grid import Cell
from tests.e2e.player import ON_STORE, SEED, winning_cells

FIRST = (4, 4)
PATIENCE_SECONDS = 120
SEEDED_LINK = f"?level=beginner&seed={SEED.hex()}"

_FACES = """return [...document.querySelectorAll(`${arguments[0]} [role=gridcell]`)]
    .map(({dataset}) => [Number(dataset.x), Number(dataset.y), dataset.state])"""
# WebKit shows a driver nothing of its console. The tab's storage outlasts a reload.
_NOTE_PROBLEMS = """const note = (problem) => {
        sessionStorage.problems = `${sessionStorage.problems ?? ""}${problem}\\n`;
    };
    addEventListener("error", (event) => note(event.message));
    addEventListener("unhandledrejection", (event) => note(event.reason));
    addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
    return minesweeperShell.python.then((python) => python.setStderr({batched: note}));"""
_ADD_TEXT_BOX = """return document.querySelector("dialog[open] .dialog-body")
    .appendChild(document.createElement("textarea"))"""
_KEEP_OFFERED_FILE = """const addressOf = URL.createObjectURL;
    URL.createObjectURL = (file) => {
        file.arrayBuffer().then((content) => { window.offered = [...new Uint8Array(content)] });
        return addressOf(file);
    }"""


def wait_until(condition: Callable[[], object], wanted: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {wanted}"
        time.sleep(0.2)


def cell_selector(cell: Cell, board: str = "#board") -> str:
    return f'{board} [data-x="{cell[0]}"][data-y="{cell[1]}"]'


class Player:
    def __init__(self, browser: WebDriver, url: str, downloads: Path) -> None:
        self.browser = browser
        self.url = url
        self.downloads = downloads

    def visit(self, query: str = "") -> None:
        self.browser.get(self.url + query)
        self.wait_until_started()

    def reload(self) -> None:
        self.begin_reload()
        self.wait_until_started()

    def begin_reload(self) -> None:
        # Firefox's driver would force the reload, which goes round the service worker.
        self.browser.execute_script("window.leaving = true; setTimeout(() => location.reload())")
        wait_until(lambda: self.browser.execute_script("return !window.leaving"), "the reload")

    def wait_until_started(self) -> None:
        self.expect("html[data-ready], html[data-failed]")
        assert self.shows("html[data-ready]"), self.text("#failure")
        self.browser.execute_script(_NOTE_PROBLEMS)

    def problems(self) -> str | None:
        """Uncaught errors and Python's tracebacks, from whenever the game was running."""
        return self.browser.execute_script("return sessionStorage.problems")

    def wait_until_offline_ready(self) -> None:
        script = "return Boolean(navigator.serviceWorker.controller)"
        wait_until(lambda: self.browser.execute_script(script), "the service worker")

    def wait_until_stored(self, prefix: str) -> None:
        script = f"({ON_STORE})({{}}).then(arguments[0])"
        wait_until(
            lambda: any(
                key.startswith(prefix) for key in self.browser.execute_async_script(script)
            ),
            f"{prefix} to be stored",
        )

    def shows(self, selector: str) -> bool:
        return bool(self.browser.find_elements(By.CSS_SELECTOR, selector))

    def expect(self, selector: str) -> None:
        wait_until(lambda: self.shows(selector), selector)

    def expect_visible(self, selector: str) -> None:
        """In one step, as a redraw may replace the element between two."""
        script = "return document.querySelector(arguments[0])?.getBoundingClientRect().height"
        wait_until(lambda: self.browser.execute_script(script, selector), f"{selector} to show")

    def find(self, selector: str) -> WebElement:
        self.expect(selector)
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector: str) -> str:
        script = "return document.querySelector(arguments[0]).textContent"
        return self.browser.execute_script(script, selector)

    def expect_text(self, selector: str, text: str) -> None:
        wait_until(lambda: self.shows(selector) and text in self.text(selector), f"“{text}”")

    def faces(self, board: str = "#board") -> dict[Cell, str]:
        return {(x, y): face for x, y, face in self.browser.execute_script(_FACES, board)}

    def board_width(self) -> float:
        script = "return document.getElementById('board').getBoundingClientRect().width"
        return self.browser.execute_script(script)

    def actions(self) -> ActionChains:
        return ActionChains(self.browser, duration=0)

    def point_at(self, cell: Cell, board: str = "#board") -> ActionChains:
        return self.actions().move_to_element(self.find(cell_selector(cell, board)))

    def click_together(self, cell: Cell, buttons: tuple[int, ...]) -> None:
        actions = self.point_at(cell)
        mouse = actions.w3c_actions.pointer_action
        for button in buttons:
            mouse.pointer_down(button)
        for button in buttons:
            mouse.pointer_up(button)
        actions.perform()

    def open(self, cell: Cell) -> None:
        self.point_at(cell).click().perform()

    def leave_flag_mode(self) -> None:
        """The left button opens from then on."""
        if self.shows("#flag-mode[aria-pressed=true]"):
            self.find("#flag-mode").click()
            self.expect("#flag-mode[aria-pressed=false]")

    def open_first(self, cell: Cell = FIRST) -> None:
        self.leave_flag_mode()
        self.open(cell)
        self.expect("#board:not([data-status=ready])")

    def finish(self, board: Board) -> None:
        for cell in winning_cells(board, FIRST):
            self.open(cell)
        self.expect("#board[data-status=won]")

    def win_seeded_game(self) -> Board:
        board = generate(LEVELS["beginner"], SEED, *FIRST)
        self.visit(SEEDED_LINK)
        self.open_first()
        self.finish(board)
        return board

    def menu(self, *names: str) -> None:
        """Open the menu, and press these buttons in turn."""
        self.find("#menu").click()
        self.expect("dialog[open] .menu")
        for name in names:
            self.press(name)

    def press(self, name: str) -> None:
        """By key, as a click can miss while a screen is still sliding in."""
        button = f'(//dialog)[last()]//button[.="{name}" or span="{name}"]'
        wait_until(lambda: self.browser.find_elements(By.XPATH, button), f"the button {name}")
        self.browser.find_element(By.XPATH, button).send_keys(Keys.ENTER)

    def copied_by(self, button: str) -> str:
        """What is pasted after this button is pressed."""
        self.press(button)
        self.expect_text("dialog[open]", "Copied")
        box = self.browser.execute_script(_ADD_TEXT_BOX)
        box.send_keys(Keys.CONTROL, "v")
        wait_until(lambda: box.get_property("value"), "the paste")
        return self.browser.execute_script("arguments[0].remove(); return arguments[0].value", box)

    def saved_by(self, button: str) -> Path:
        if isinstance(self.browser, WebKitGTK):
            return self._offered_by(button)
        self.press(button)
        # Firefox keeps the name with an empty file until the download is whole.
        wait_until(
            lambda: any(file.stat().st_size for file in self.downloads.glob("*.gz")), "the download"
        )
        return next(self.downloads.glob("*.gz"))

    def _offered_by(self, button: str) -> Path:
        """WebKitGTK asks where to save, out of the driver's reach, so the page's file is copied."""
        self.browser.execute_script(_KEEP_OFFERED_FILE)
        self.press(button)
        wait_until(lambda: self.browser.execute_script("return window.offered"), "the download")
        file = self.downloads / "offered"
        file.write_bytes(bytes(self.browser.execute_script("return window.offered")))
        return file

    def join(self, name: str) -> None:
        self.menu("Join the leaderboards")
        self.find("dialog[open] input[name=name]").send_keys(name, Keys.ENTER)
        self.expect("dialog[open][aria-label=Account]")
        self.close_dialog()

    def close_dialog(self) -> None:
        self.actions().send_keys(Keys.ESCAPE).perform()
        wait_until(lambda: not self.shows("dialog"), "the dialog to close")
