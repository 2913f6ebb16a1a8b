"""Screens and the browser's history, against a history that takes its time to go back."""

import asyncio

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.fakes import in_loop
from ui.kit.screen_history import ScreenHistory


class Browser:
    """A tab's entries, each a depth and a screen, and the screens that are open in it."""

    def __init__(self, screen=None):
        self.entries, self.at, self.going_back, self.left_the_site = [(0, screen)], 0, 0, False
        self.load()

    def load(self):
        self.addresses = []
        self.screen_history = ScreenHistory(self, self, self.open_known)
        self.screen_history.travelled()

    @property
    def depth(self):
        return self.entries[self.at][0]

    @property
    def screen(self):
        return self.entries[self.at][1]

    def rewrite(self, depth, screen):
        self.entries[self.at] = depth, screen

    def add(self, depth, screen):
        assert not self.going_back, "a new entry would call off the way back"
        self.at += 1
        self.entries[self.at :] = [(depth, screen)]

    def go_back(self, steps):
        assert not self.going_back
        self.going_back = steps

    def open_known(self, address):
        if address in ("history", "settings"):
            self.open(address)

    def open(self, address):
        self.addresses.append(address)
        self.screen_history.changed()

    def close_above(self, count):
        del self.addresses[count:]
        self.screen_history.changed()

    async def settle(self):
        while self.screen_history.busy:
            await asyncio.sleep(0)
            if steps := self.going_back:
                self.going_back = 0
                self.travel(-steps)

    def travel(self, steps):
        self.left_the_site = self.at + steps < 0
        if 0 <= self.at + steps < len(self.entries):
            self.at += steps
            self.screen_history.travelled()


@in_loop
async def test_a_linked_screen_closes_on_back_and_opens_again_on_forward():
    browser = Browser("history")
    await browser.settle()
    assert browser.addresses == ["history"]
    for steps, shown in ((-1, []), (1, ["history"])):
        browser.travel(steps)
        await browser.settle()
        assert browser.addresses == shown and browser.screen == next(iter(shown), None)


@in_loop
async def test_a_screen_that_does_not_exist_leaves_the_game():
    browser = Browser("train")
    await browser.settle()
    assert (browser.addresses, browser.entries) == ([], [(0, None)])


@in_loop
async def test_a_reload_brings_back_an_open_screen_and_never_one_that_has_just_closed():
    browser = Browser("settings")
    browser.open(None)
    await browser.settle()
    browser.load()
    await browser.settle()
    assert (browser.addresses, browser.depth) == (["settings"], 1)
    browser.close_above(0)
    assert browser.screen is None


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["history", "settings", None, "close", "close all", "tick"])))
def test_after_any_opening_and_closing_each_back_closes_one_screen_and_the_last_leaves(actions):
    async def play():
        browser = Browser()
        for action in actions:
            if action == "tick":
                await asyncio.sleep(0)
                await asyncio.sleep(0)
            elif action in ("close", "close all"):
                browser.close_above(max(0, len(browser.addresses) - 1) if action == "close" else 0)
            else:
                browser.open(action)
        await browser.settle()
        for count in reversed(range(len(browser.addresses))):
            browser.travel(-1)
            await browser.settle()
            assert len(browser.addresses) == count and not browser.left_the_site
        assert browser.screen is None
        browser.travel(-1)
        assert browser.left_the_site

    asyncio.run(play())
