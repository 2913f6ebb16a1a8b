"""The page's address, kept such that a reload comes back to the game on the screen."""

from contextlib import suppress

import js
from pyodide.ffi import JsException

from ui.game.links import read_link, write_link
from ui.game.play import Play
from ui.game.setup import Setup


class Address:
    def __init__(self) -> None:
        # What the address asked for when the page loaded.
        self._asked: Setup | None = None

    @property
    def game_id(self) -> str | None:
        """The game that this tab showed before it was reloaded."""
        return js.history.state or None

    def read(self, remembered: Setup) -> Setup:
        """Raises LinkError."""
        query = js.Object.fromEntries(js.URLSearchParams.new(js.location.search)).to_py()
        self._asked = read_link(query, remembered.spec)
        return self._asked

    def follow(self, play: Play) -> None:
        # An address that the player came by stays as they gave it, for as long as it is true.
        if play.setup == self._asked:
            address = js.location.href
        else:
            self._asked = None
            address = js.location.pathname + ("" if play.kind.own_level else write_link(play.setup))
        # Safari limits how often this may be done.
        with suppress(JsException):
            js.history.replaceState(play.id, "", address)
