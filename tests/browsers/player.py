"""Someone at the game with a mouse and a keyboard, through WebDriver."""

import time
from collections.abc import Callable

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from engine import Board
from engine.grid import Cell
from tests.e2e.player import SEED, winning_cells

FIRST = (4, 4)
PATIENCE_SECONDS = 120
SEEDED_LINK = f"?level=beginner&seed={SEED.hex()}"

_FACES = """return [...document.querySelectorAll("#board [role=gridcell]")]
    .map(({dataset}) => [Number(dataset.x), Number(dataset.y), dataset.state])"""


def wait_until(condition: Callable[[], object], wanted: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {wanted}"
        time.sleep(0.2)


def cell_selector(cell: Cell) -> str:
    return f'#board [data-x="{cell[0]}"][data-y="{cell[1]}"]'


class Player:
    def __init__(self, browser: WebDriver, url: str) -> None:
        self.browser = browser
        self.url = url

    def visit(self, query: str = "") -> None:
        self.browser.get(self.url + query)
        self._wait_until_started()

    def reload(self) -> None:
        # Firefox's driver would force the reload, which goes round the service worker.
        self.browser.execute_script("window.leaving = true; setTimeout(() => location.reload())")
        wait_until(lambda: self.browser.execute_script("return !window.leaving"), "the reload")
        self._wait_until_started()

    def _wait_until_started(self) -> None:
        self.expect("html[data-ready], html[data-failed]")
        assert self.shows("html[data-ready]"), self.text("#failure")

    def wait_until_offline_ready(self) -> None:
        script = "return Boolean(navigator.serviceWorker.controller)"
        wait_until(lambda: self.browser.execute_script(script), "the service worker")

    def shows(self, selector: str) -> bool:
        return bool(self.browser.find_elements(By.CSS_SELECTOR, selector))

    def expect(self, selector: str) -> None:
        wait_until(lambda: self.shows(selector), selector)

    def find(self, selector: str) -> WebElement:
        self.expect(selector)
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector: str) -> str:
        script = "return document.querySelector(arguments[0]).textContent"
        return self.browser.execute_script(script, selector)

    def faces(self) -> dict[Cell, str]:
        return {(x, y): face for x, y, face in self.browser.execute_script(_FACES)}

    def board_width(self) -> float:
        script = "return document.getElementById('board').getBoundingClientRect().width"
        return self.browser.execute_script(script)

    def actions(self) -> ActionChains:
        return ActionChains(self.browser, duration=0)

    def point_at(self, cell: Cell) -> ActionChains:
        return self.actions().move_to_element(self.find(cell_selector(cell)))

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

    def open_first(self, cell: Cell = FIRST) -> None:
        """Flag mode is turned off first, so that the left button opens from then on."""
        if self.shows("#flag-mode[aria-pressed=true]"):
            self.find("#flag-mode").click()
            self.expect("#flag-mode[aria-pressed=false]")
        self.open(cell)
        self.expect("#board:not([data-status=ready])")

    def finish(self, board: Board) -> None:
        for cell in winning_cells(board, FIRST):
            self.open(cell)
        self.expect("#board[data-status=won]")

    def menu(self, name: str) -> None:
        self.find("#menu").click()
        self.expect("dialog[open] .menu")
        # By key, as a click can miss while the menu is still sliding in.
        entry = self.browser.find_element(By.XPATH, f"//dialog//button[span='{name}']")
        entry.send_keys(Keys.ENTER)

    def join(self, name: str) -> None:
        self.menu("Join")
        self.find("dialog[open] input[name=name]").send_keys(name, Keys.ENTER)
        self.expect("dialog[open][aria-label=Account]")
        self.close_dialog()

    def close_dialog(self) -> None:
        self.actions().send_keys(Keys.ESCAPE).perform()
        wait_until(lambda: not self.shows("dialog"), "the dialog to close")
