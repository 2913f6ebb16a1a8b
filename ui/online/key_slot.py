"""Where this site keeps its account key. Every site on one host shares the browser's storage."""

import json
from contextlib import suppress

from ui.kit.device import Preferences
from ui.storage.database import UNREADABLE

KEY = "minesweeper.key"
PROFILE = "minesweeper.profile"
# A rotation's new key, kept from before it is sent in case the reply is lost.
NEXT_KEY = "minesweeper.next-key"
# Followed by an account's id: the site at which it last signed in, and the server that accepted it.
_HOME = "minesweeper.home."
# Followed by a site: the account under the plain names that its server does not know.
_STRANGER = "minesweeper.stranger@"


class KeySlot:
    """The plain names, unless they hold another site's account. Then its own path is added."""

    def __init__(self, preferences: Preferences, site: str, server: str) -> None:
        self._preferences = preferences
        self._site = site
        self._server = server

    def get(self, name: str) -> str | None:
        return self._preferences.get(name + self._suffix)

    def set(self, values: dict[str, str | None]) -> None:
        suffix = self._suffix
        for name, value in values.items():
            self._preferences.set(name + suffix, value)

    def note_accepted(self, player: str) -> None:
        self._preferences.set(_HOME + player, json.dumps([self._site, self._server]))

    def leave_alone(self, player: str) -> None:
        """This server does not know the account, so its key may be another site's only copy."""
        if not self._suffix:
            self._preferences.set(_STRANGER + self._site, player)

    def is_accepted(self, player: str) -> bool:
        """Whether this server is known to be the account's."""
        return self._home_of(player)[1] == self._server

    def is_another_site_s(self, player: str) -> bool:
        site, server = self._home_of(player)
        return server is not None and site != self._site and server != self._server

    @property
    def _suffix(self) -> str:
        own = f"@{self._site}"
        with suppress(*UNREADABLE):
            if self._preferences.get(KEY + own):
                return own
            player = json.loads(self._preferences.get(PROFILE) or "")["player"]["id"]
            is_stranger = player == self._preferences.get(_STRANGER + self._site)
            if self._preferences.get(KEY) and (is_stranger or self.is_another_site_s(player)):
                return own
        return ""

    def _home_of(self, player: str) -> tuple[str | None, str | None]:
        try:
            site, server = json.loads(self._preferences.get(_HOME + player) or "")
        except UNREADABLE:
            return None, None
        return site, server
