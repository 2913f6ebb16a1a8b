"""What every part of the page shares, and the stack of open screens."""

from contextlib import suppress
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

import js
from pyodide.ffi import JsException

from ui.browser.board.stage import Stage
from ui.browser.panels.notices import Notices
from ui.browser.platform.device import BrowserPlatform, LocalPreferences
from ui.browser.platform.dom import Listeners, by_id
from ui.browser.platform.feedback import Feedback
from ui.browser.platform.locale import Locale
from ui.browser.platform.updates import Updates
from ui.browser.ranked import Ranked, api_address
from ui.game.links import write_link
from ui.game.saves import Saves
from ui.game.session import Session
from ui.game.setup import Setup, remembered_spec, spec_to_json
from ui.kit.storage import Store
from ui.records.history import History
from ui.settings import Settings

if TYPE_CHECKING:
    from ui.browser.panels.coach import Coach
    from ui.browser.screens.dialog import Screen


class App:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.platform = BrowserPlatform()
        self.preferences = LocalPreferences()
        self.settings = Settings(self.preferences)
        self.locale = Locale(self.settings)
        self.notices = Notices(self.locale)
        self.feedback = Feedback(self.settings)
        self.history = History(store)
        self.saves = Saves(store, self.platform, tab=self.platform.random_bytes(3).hex())
        first = Setup(remembered_spec(self.settings.board))
        self.session = Session(self.platform, self.settings, self.saves, self.history, first)
        self.stage = Stage(by_id("stage"), self.settings, self.locale, Listeners(), by_id("dock"))
        self.updates = Updates(self._between_games)
        self.screens: list[Screen] = []
        # What the address asked for when the page loaded.
        self.linked: Setup | None = None
        self.session.replaced.connect(self._follow_game)
        self.session.recorded.connect(lambda *_: self.updates.apply_if_idle())
        self.ranked = Ranked(self, address) if (address := api_address()) else None

    @cached_property
    def coach(self) -> "Coach":
        """Loaded, and the solver with it, on first use."""
        from ui.browser.panels.coach import Coach

        return Coach(self)

    def open(self, name: str, **arguments: object) -> None:
        """Open the class `NameScreen` of the module `screens.name`."""
        module = import_module(f"ui.browser.screens.{name}")
        getattr(module, f"{name.title()}Screen")(self, **arguments).open()

    def play(self, setup: Setup) -> None:
        self.session.switch(setup)
        self.close_screens()

    def close_screens(self) -> None:
        while self.screens:
            self.screens[-1].close()

    def screen_opened(self, screen: "Screen") -> None:
        self.screens.append(screen)
        self.stage.inputs.cancel()
        self.session.pause("screen")

    def screen_closed(self, screen: "Screen") -> None:
        self.screens.remove(screen)
        if not self.screens and self.session.play.paused == "screen":
            self.session.resume()

    def _between_games(self) -> bool:
        return self.session.idle and not self.screens and not self.notices.showing

    def _follow_game(self) -> None:
        """Keep the address and the remembered level such that a reload comes back to this game."""
        play = self.session.play
        if play.setup.source == "random":
            self.settings.set("board", spec_to_json(play.setup.spec))
        query = "" if play.setup.source == "random" else write_link(play.setup)
        # An address that the player came by stays as they gave it, for as long as it is true.
        address = js.location.href if play.setup == self.linked else js.location.pathname + query
        # Safari limits how often this may be done.
        with suppress(JsException):
            js.history.replaceState(play.id, "", address)
        if play.setup != self.linked:
            self.linked = None
        if self.screens:
            self.session.pause("screen")
        self.updates.apply_if_idle()
